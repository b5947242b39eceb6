#include "Common/ImageRequests.h"

#include <vtkAlgorithm.h>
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
  for (int i = 0; i < input->GetNumberOfInformationObjects(); ++i)
  {
    vtkInformation* information = input->GetInformationObject(i);
    if (information->Has(Pipeline::WHOLE_EXTENT()))
    {
      information->Set(Pipeline::UPDATE_EXTENT(), information->Get(Pipeline::WHOLE_EXTENT()), 6);
    }
    else
    {
      // A composite input has no extent. Left in place, the output's update extent would go
      // upstream and exclude blocks.
      information->Remove(Pipeline::UPDATE_EXTENT());
    }
  }
  return 1;
}

void RequestExtent(vtkInformation* input, const ImageExtent& extent)
{
  RequestAllInOnePiece(input);
  input->Set(Pipeline::UPDATE_EXTENT(), extent.data(), 6);
}

void RequestAllInOnePiece(vtkInformation* input)
{
  if (input->Has(Pipeline::WHOLE_EXTENT()))
  {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
}

bool MayLackGeometryInformation(vtkInformation* input)
{
  const ImageGeometry announced = GeometryOf(input);
  const ImageGeometry unset;
  if (announced.origin != unset.origin || announced.spacing != unset.spacing)
  {
    return false;
  }
  // Image algorithms announce their geometry, and so does a source that can give parts of an image.
  for (vtkInformation* port = input; port;)
  {
    vtkExecutive* executive = vtkExecutive::PRODUCER()->GetExecutive(port);
    vtkAlgorithm* source = executive ? executive->GetAlgorithm() : nullptr;
    const bool hasInput =
      source && source->GetNumberOfInputPorts() > 0 && source->GetNumberOfInputConnections(0) > 0;
    if (!hasInput)
    {
      return port->Get(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT()) == 0;
    }
    port = source->IsA("vtkImageAlgorithm") != 0 ? source->GetInputInformation() : nullptr;
  }
  return true;
}

Ranks RanksInLockstep(vtkInformation* input, vtkMultiProcessController* controller)
{
  // ParaView puts a vtkPVPostFilter after each of its sources.
  vtkExecutive* source = vtkExecutive::PRODUCER()->GetExecutive(input);
  return controller && source && source->GetAlgorithm()->IsA("vtkPVPostFilter") != 0
    ? Ranks(controller, { controller->GetLocalProcessId(), controller->GetNumberOfProcesses() })
    : Ranks();
}

vtkDataObject* UpdateAnyInputEarly(
  vtkInformation* input, vtkMultiProcessController* controller, const Ranks& lockstep)
{
  // The source may be collective on the global controller, whichever one the filter has.
  const auto hasPeers = [](vtkMultiProcessController* ranks)
  { return ranks && ranks->GetNumberOfProcesses() > 1; };
  const bool isParallel =
    hasPeers(controller) || hasPeers(vtkMultiProcessController::GetGlobalController());
  vtkExecutive* source = vtkExecutive::PRODUCER()->GetExecutive(input);
  if (!source || (isParallel && lockstep.Count() == 1))
  {
    return nullptr;
  }
  RequestAllInOnePiece(input);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), lockstep.Rank());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), lockstep.Count());
  source->Update(vtkExecutive::PRODUCER()->GetPort(input));
  return vtkDataObject::GetData(input);
}

vtkImageData* UpdateInputEarly(vtkInformation* input, vtkMultiProcessController* controller)
{
  return vtkImageData::GetData(input) && !GeometryOf(input).IsEmpty()
    ? vtkImageData::SafeDownCast(UpdateAnyInputEarly(input, controller))
    : nullptr;
}

ImageGeometry BestKnownGeometryOf(vtkInformation* input)
{
  const ImageGeometry announced = GeometryOf(input);
  vtkImageData* image = vtkImageData::GetData(input);
  if (!MayLackGeometryInformation(input) || !image || image->GetNumberOfPoints() == 0)
  {
    return announced;
  }
  ImageGeometry geometry = GeometryOf(image);
  geometry.extent = Union(geometry.extent, announced.extent);
  return geometry;
}

} // namespace cudafilters
