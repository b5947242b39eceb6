#include "Core/Execution.h"

#include "Core/Backend.h"
#include "Core/Error.h"

#include <new>
#include <utility>

namespace cudafilters
{

Execution::Execution(Backend backend, ProgressMonitor::Callback onProgress)
  : backend_(backend)
  , onProgress_(std::move(onProgress))
{
}

void Execution::UseStream(ExternalStream caller, bool waits)
{
  caller_ = std::move(caller);
  waits_ = waits;
}

void Execution::RunOnBackend(const std::function<void(Executor&)>& step)
{
  BackendChoice choice =
    caller_ ? ChooseBackend(*caller_) : ChooseBackend(hasFallenBack_ ? Backend::Cpu : backend_);
  if (!choice.fallbackReason.empty())
  {
    OnNoGpu(choice.fallbackReason);
  }
  try
  {
    RunStep(*choice.executor, step);
    return;
  }
  catch (const GpuError& error)
  {
    if (!choice.mayRetryOnCpu)
    {
      throw;
    }
    OnGpuFailure(Text(error.Cause(), " The CPU takes over."));
  }
  hasFallenBack_ = true;
  choice = ChooseBackend(Backend::Cpu);
  RunStep(*choice.executor, step);
}

void Execution::RunStep(Executor& executor, const std::function<void(Executor&)>& step)
{
  if (onProgress_)
  {
    executor.Progress().SetCallback(
      [this](double fraction)
      {
        progress_ = Max(progress_, part_.ToOverall(piece_.ToOverall(fraction)));
        return onProgress_(progress_);
      });
  }
  step(executor);
  costs_.Add(waits_ ? executor.Finish() : executor.CostsSoFar());
  lastBackend_ = executor.GetBackend();
  deviceName_ = executor.DeviceName();
}

void Execution::BeginPart(std::size_t part, std::size_t parts)
{
  part_ = { part, parts };
  piece_ = {};
}

void Execution::BeginPiece(std::size_t piece, std::size_t pieces)
{
  piece_ = { piece, pieces };
}

bool Execution::ShouldContinue()
{
  if (onProgress_ && !isAborted_ && sincePoll_.Seconds() >= ProgressMonitor::PollSeconds)
  {
    sincePoll_ = {};
    isAborted_ = !onProgress_(progress_);
  }
  return !isAborted_;
}

void Execution::Poll()
{
  if (!ShouldContinue())
  {
    throw Aborted();
  }
}

std::string CurrentExceptionMessage()
{
  try
  {
    throw;
  }
  catch (const std::bad_alloc&)
  {
    return "The host ran out of memory. Use a smaller input or output.";
  }
  catch (const std::exception& error)
  {
    return error.what();
  }
}

bool CurrentExceptionIsTransient()
{
  try
  {
    throw;
  }
  catch (const std::exception& error)
  {
    return dynamic_cast<const ResourceError*>(&error) ||
      dynamic_cast<const std::bad_alloc*>(&error);
  }
}

} // namespace cudafilters
