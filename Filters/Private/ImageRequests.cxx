#include "Private/ImageRequests.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudafilters
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

int RequestWholeImage(vtkInformationVector* input)
{
  vtkInformation* information = input->GetInformationObject(0);
  if (!information)
  {
    return 1;
  }
  if (information->Has(Pipeline::WHOLE_EXTENT()))
  {
    information->Set(Pipeline::UPDATE_EXTENT(), information->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  else
  {
    // A composite input has no extent. The output's would go upstream, and cut blocks out.
    information->Remove(Pipeline::UPDATE_EXTENT());
  }
  return 1;
}

void RequestExtent(vtkInformation* input, const ImageExtent& extent)
{
  input->Set(Pipeline::UPDATE_EXTENT(), extent.data(), 6);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
}

vtkImageData* UpdateNow(vtkInformation* input, const ImageExtent& extent)
{
  if (vtkExecutive* source = vtkExecutive::PRODUCER()->GetExecutive(input))
  {
    RequestExtent(input, extent);
    source->Update(vtkExecutive::PRODUCER()->GetPort(input));
  }
  return vtkImageData::GetData(input);
}

vtkImageData* Peek(vtkInformation* input)
{
  vtkMultiProcessController* ranks = vtkMultiProcessController::GetGlobalController();
  vtkImageData* image = vtkImageData::GetData(input);
  const ImageExtent whole = GeometryOf(input).extent;
  if (!image || IsEmpty(whole) || (ranks && ranks->GetNumberOfProcesses() > 1))
  {
    return nullptr;
  }
  // What has all its data, perhaps for a view, is not made to drop it.
  if (Contains(ExtentOf(image), whole))
  {
    return UpdateNow(input, whole);
  }
  image = UpdateNow(input, ExtentBetween(FirstOf(whole), FirstOf(whole) + OpenAxes(whole)));
  // A source's own Update repeats the last request, which must not be that for the corner.
  RequestExtent(input, GeometryOf(input).extent);
  return image;
}

bool MayBeUnannounced(const ImageGeometry& announced)
{
  const ImageGeometry unset;
  return announced.origin == unset.origin && announced.spacing == unset.spacing;
}

ImageGeometry KnownGeometryOf(vtkInformation* input)
{
  const ImageGeometry announced = GeometryOf(input);
  vtkImageData* image = vtkImageData::GetData(input);
  if (!MayBeUnannounced(announced) || !image || image->GetNumberOfPoints() == 0)
  {
    return announced;
  }
  ImageGeometry geometry = GeometryOf(image);
  geometry.extent = Union(geometry.extent, announced.extent);
  return geometry;
}

} // namespace cudafilters
