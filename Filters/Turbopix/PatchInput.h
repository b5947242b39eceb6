#pragma once

#include "Common/ArrayDescription.h"
#include "Common/DistributedImage.h"

#include "Turbopix/Turbopix.h"

#include <deque>

class vtkCudaTurbopix;

namespace cudafilters
{

turbopix::Settings SettingsOf(vtkCudaTurbopix* filter);

/// DistributedImage::Fetch, but a gap between the tiles' cells does not hide the points beside it.
/// Collective.
std::vector<vtkSmartPointer<vtkImageData>> FetchPatches(vtkCudaTurbopix* filter,
  const DistributedImage& distributed, const std::vector<ImageExtent>& boxes);

/// The arrays that vtkCudaTurbopix reads from one image, as the kernels take them.
class PatchInput
{
public:
  /// Throws an Error if the image lacks an array that the filter names.
  PatchInput(vtkCudaTurbopix* filter, vtkImageData* image);

  const ChosenArray& Source() const { return source_; }
  const turbopix::Image& Image() const { return image_; }

  /// The segmented array, followed by the others that the table measures.
  const std::vector<ArrayDescription>& Measured() const { return measured_; }

private:
  ChosenArray source_;
  std::deque<InputArray> arrays_;
  PixelMask hidden_;
  turbopix::Image image_;
  std::vector<ArrayDescription> measured_;
};

} // namespace cudafilters
