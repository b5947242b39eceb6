// The superpixels of one image, which may come in pieces on several ranks. They are kept between
// runs, so that merging them differently does not segment again.
#pragma once

#include "Common/ArrayDescription.h"
#include "Common/Blocks.h"
#include "Common/DistributedImage.h"

#include "Turbopix/Turbopix.h"

#include <memory>

class vtkCudaTurbopix;

namespace cudafilters
{

/// A box of the image around one or several of this rank's pieces.
struct SegmentedPatch
{
  std::vector<std::size_t> pieces;
  /// The box's geometry with the superpixels' arrays. Its extent is in the DistributedImage's
  /// indices.
  vtkSmartPointer<vtkImageData> image;
  std::vector<std::uint8_t> foreign{}; ///< 1 where another patch owns the pixel; may be empty
};

struct Segmentation
{
  std::vector<SegmentedPatch> patches;
  /// Those of the whole image. A rank without a patch may lack them.
  std::shared_ptr<const turbopix::Summary> superpixels = std::make_shared<turbopix::Summary>();
  std::vector<ArrayDescription> measured{}; ///< the segmented array, and the table's others
  turbopix::IdFormat format{};

  bool IsOnCells() const { return measured.front().onCells; }
};

/// What to segment one image with.
struct SegmentationRequest
{
  vtkCudaTurbopix* filter;
  turbopix::Settings settings;
  int earlierIds; ///< how many superpixels earlier images have
  turbopix::SummaryParts parts;
};

/// Segments the image whose pieces on this rank are `block`. A single patch also fills
/// `makeOutlines`, and then sets it to null. Collective.
Segmentation Segment(Run& run, const SegmentationRequest& request, const Block& block,
  const DistributedImage& distributed, turbopix::MakeOutlines& makeOutlines);

} // namespace cudafilters
