#include "PatchInput.h"

#include "Common/HiddenPixels.h"
#include "Common/SuperpixelNames.h"
#include "vtkCudaTurbopix.h"

#include "Core/Error.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

#include <algorithm>
#include <functional>

namespace cudafilters
{
namespace
{

/// Whether an array holds data, and neither flags nor the results of an earlier vtkCudaTurbopix.
bool IsWorthMeasuring(const ArrayDescription& array)
{
  return !array.IsGhostArray() && array.name != ValidPointMaskName &&
    std::count(TurbopixArrayNames.begin(), TurbopixArrayNames.end(), array.name) == 0;
}

} // namespace

turbopix::Settings SettingsOf(vtkCudaTurbopix* filter)
{
  return { filter->GetNumberOfSuperpixels(), static_cast<turbopix::Method>(filter->GetMethod()),
    filter->GetCompactness(), filter->GetSmoothing(), filter->GetBackgroundThreshold(),
    filter->GetAlpha(), filter->GetBeta(), filter->GetMaximumIterations(), filter->GetStartLabel(),
    static_cast<turbopix::LabConversion>(filter->GetConvertToLab()), filter->GetEqualizeChannels(),
    filter->GetChannelWeights(), filter->GetNumberOfRegions() };
}

std::vector<vtkSmartPointer<vtkImageData>> FetchPatches(vtkCudaTurbopix* filter,
  const DistributedImage& distributed, const std::vector<ImageExtent>& boxes)
{
  const bool hasOwnFlags = std::any_of(distributed.Tiles().begin(), distributed.Tiles().end(),
    std::mem_fn(&DistributedImage::Tile::hasGhostArray));
  std::vector<vtkSmartPointer<vtkImageData>> images = distributed.Fetch(boxes);
  for (vtkImageData* image : images)
  {
    if (!hasOwnFlags && !ChooseArray(filter, image).onCells)
    {
      AttributesOf(image, true)->RemoveArray(vtkDataSetAttributes::GhostArrayName());
    }
  }
  return images;
}

PatchInput::PatchInput(vtkCudaTurbopix* filter, vtkImageData* image)
  : source_(ChooseArray(filter, image))
  , measured_{ DescriptionOf(image, source_.onCells, source_.array) }
{
  const Index pixels = Count(source_.size);
  const auto view = [&](vtkDataArray* array) { return arrays_.emplace_back(array, pixels).View(); };
  const ArrayView values = view(source_.array);
  const PointGrid grid = ToGrid(GeometryOf(image));
  hidden_ = HiddenPixels(image, source_, filter->GetMaskArrayName());
  image_ = turbopix::ImageOn(grid, source_.onCells, values, SpanOf(hidden_));
  if (vtkDataArray* markers =
        ArrayBeside(image, source_, filter->GetMarkerArrayName(), "MarkerArrayName"))
  {
    image_.markers = view(markers);
  }
  vtkDataSetAttributes* attributes = AttributesOf(image, source_.onCells);
  for (int i = 0; filter->GetComputeTable() && i < attributes->GetNumberOfArrays(); ++i)
  {
    vtkDataArray* array = attributes->GetArray(i);
    if (array && array != source_.array && array->GetNumberOfTuples() == pixels &&
      IsWorthMeasuring(DescriptionOf(image, source_.onCells, array)))
    {
      image_.others.push_back(view(array));
      measured_.push_back(DescriptionOf(image, source_.onCells, array));
    }
  }
}

} // namespace cudafilters
