#include "Common/RunGuarded.h"

#include "Common/InputStamp.h"
#include "Common/RunRecorder.h"

#include "Core/Error.h"
#include "Core/HostMemory.h"

#include <vtkAlgorithm.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudafilters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

template <class Visit>
void ForEachOutput(vtkInformationVector* outputs, Visit visit)
{
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    if (vtkDataObject* output = vtkDataObject::GetData(outputs, port))
    {
      visit(output, outputs->GetInformationObject(port));
    }
  }
}

void ClearOutputs(vtkInformationVector* outputs)
{
  ForEachOutput(outputs, [](vtkDataObject* output, vtkInformation*) { output->Initialize(); });
}

/// Records that the ranks' pieces of an image together cover its whole extent, as VTK's executive
/// does for a source that it splits. Otherwise an image would seem complete only on a rank that
/// holds all of it, and the other ranks would run again without that one.
void SetAllPiecesExtent(vtkInformationVector* outputs)
{
  ForEachOutput(outputs,
    [](vtkDataObject* output, vtkInformation* port)
    {
      if (output->GetExtentType() == VTK_3D_EXTENT && port->Has(Pipeline::WHOLE_EXTENT()))
      {
        output->GetInformation()->Set(
          vtkDataObject::ALL_PIECES_EXTENT(), port->Get(Pipeline::WHOLE_EXTENT()), 6);
      }
    });
}

/// Identifies a run by the filter's MTime, the requested piece and extent, and the inputs' stamps.
vtkCudaRunRecorder::Attempt AttemptOf(vtkAlgorithm* filter, const Request& request)
{
  const PieceRequest asked = request.Piece();
  vtkCudaRunRecorder::Attempt attempt{ static_cast<double>(filter->GetMTime()),
    static_cast<double>(asked.piece), static_cast<double>(asked.pieces) };
  for (int port = 0; port < filter->GetNumberOfInputPorts(); ++port)
  {
    for (int i = 0; i < request.inputs[port]->GetNumberOfInformationObjects(); ++i)
    {
      vtkDataObject* input = vtkDataObject::GetData(request.inputs[port], i);
      const InputStamp stamp = input ? StampOf(filter, port, input, i) : InputStamp{};
      attempt.insert(attempt.end(), stamp.begin(), stamp.end());
    }
  }
  if (const int* extent = request.outputs->GetInformationObject(0)->Get(Pipeline::UPDATE_EXTENT()))
  {
    attempt.insert(attempt.end(), extent, extent + 6);
  }
  return attempt;
}

} // namespace

PieceRequest Request::Piece() const
{
  return PieceRequest(
    outputs->GetInformationObject(Max(information->Get(vtkExecutive::FROM_OUTPUT_PORT()), 0)));
}

bool HasContent(vtkDataObject* data)
{
  const std::vector<vtkDataObject*> leaves = vtkCompositeDataSet::GetDataSets<vtkDataObject>(data);
  return std::any_of(leaves.begin(), leaves.end(),
    [](vtkDataObject* leaf)
    { return !leaf->IsA("vtkDataSet") || leaf->GetNumberOfElements(vtkDataObject::POINT) > 0; });
}

vtkErrorCode::ErrorIds RunGuarded(vtkAlgorithm* filter, Backend backend, vtkCudaRunReport* report,
  vtkMultiProcessController* controller, const Request& request, const Work& work)
{
  // The pipeline leaves an output image its last scalars, whose memory the new output can reuse.
  const HostRecycler recycler([&] { ClearOutputs(request.outputs); });
  ClearReport(report);
  const Ranks ranks(controller, request.Piece());
  Run run(filter, report, backend, ranks,
    [&](double fraction)
    {
      filter->UpdateProgress(fraction);
      return !filter->CheckAbort();
    });
  vtkDataObject* input = vtkDataObject::GetData(request.inputs[0]);
  const bool isRepeat = vtkCudaRunRecorder::HasFailedAt(report, AttemptOf(filter, request));
  const bool wasTransient = vtkCudaRunRecorder::HasFailedTransiently(report);
  vtkCudaRunRecorder::RecordFailure(report, {}, false);
  vtkErrorCode::ErrorIds code = vtkErrorCode::NoError;
  const auto recordFailure = [&](bool isTransient)
  {
    ClearOutputs(request.outputs);
    vtkCudaRunRecorder::RecordFailure(report, AttemptOf(filter, request), isTransient);
    code = vtkErrorCode::UserError;
  };
  try
  {
    // An empty image never covers the extent that was asked for, so after a failure the pipeline
    // asks again on every update. With nothing changed, bad input would only fail again.
    if (!ranks.Any(!isRepeat || wasTransient))
    {
      recordFailure(false);
    }
    else if (ranks.Any(HasContent(input)))
    {
      work(run);
      ranks.ThrowIfAnyFailed();
      run.Report();
    }
  }
  catch (const Aborted&)
  {
    ranks.Fail();
    ClearOutputs(request.outputs);
  }
  catch (const PeerFailed& failure)
  {
    recordFailure(failure.IsTransient());
    vtkCudaRunRecorder::RecordError(report, failure.what());
  }
  catch (const std::exception&)
  {
    const Ranks::Failure failure = ranks.Fail(CurrentExceptionIsTransient());
    recordFailure(failure.isTransient);
    vtkCudaRunRecorder::RecordError(report, CurrentExceptionMessage());
    if (failure.isFirst && !(isRepeat && failure.isTransient))
    {
      vtkErrorWithObjectMacro(filter, << CurrentExceptionMessage());
    }
  }
  if (code == vtkErrorCode::NoError)
  {
    vtkCudaRunRecorder::RecordError(report, {});
  }
  if (ranks.Count() > 1)
  {
    SetAllPiecesExtent(request.outputs);
  }
  return code;
}

} // namespace cudafilters
