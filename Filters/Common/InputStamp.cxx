#include "Common/InputStamp.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>

#include <algorithm>

namespace cudafilters
{

InputStamp StampOf(vtkAlgorithm* consumer, int port, vtkDataObject* data, int connection)
{
  vtkDataObject* input = consumer->GetInputDataObject(port, connection);
  auto* source =
    vtkDemandDrivenPipeline::SafeDownCast(consumer->GetInputExecutive(port, connection));
  vtkMTimeType time = data->GetMTime();
  if (source)
  {
    const bool isModifiedSinceUpdate = time > input->GetUpdateTime();
    time = std::max(source->GetPipelineMTime(), isModifiedSinceUpdate ? time : 0);
  }
  vtkInformation* information = input->GetInformation();
  const bool hasStep = information->Has(vtkDataObject::DATA_TIME_STEP()) != 0;
  return { static_cast<double>(time),
    hasStep ? information->Get(vtkDataObject::DATA_TIME_STEP()) : 0 };
}

} // namespace cudafilters
