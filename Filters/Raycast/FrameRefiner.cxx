#include "FrameRefiner.h"

#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>
#include <vtkSmartPointer.h>

#include <algorithm>
#include <utility>

namespace cudafilters
{
namespace
{

/// The window's interactor, if it is running and is what renders the window. ParaView's is not.
vtkRenderWindowInteractor* InteractorOf(vtkRenderer* renderer)
{
  vtkRenderWindowInteractor* interactor = renderer->GetRenderWindow()->GetInteractor();
  return interactor && interactor->GetEnabled() != 0 && interactor->GetEnableRender() ? interactor
                                                                                      : nullptr;
}

} // namespace

bool FrameRefiner::BeginCast(vtkRenderer* renderer, bool isDragged)
{
  if (!std::exchange(isInFrame_, true))
  {
    renderer->AddObserver(vtkCommand::EndEvent, this);
    wasDragged_ = std::exchange(isDragged_, isDragged);
    lastCasts_ = std::exchange(casts_, 0);
    missingSamples_ = 0;
  }
  return InteractorOf(renderer) && (wasDragged_ || isTimersFrame_);
}

void FrameRefiner::EndCast(int missingSamples)
{
  ++casts_;
  missingSamples_ = std::max(missingSamples_, missingSamples);
}

void FrameRefiner::EndFrame(vtkRenderer* renderer)
{
  isInFrame_ = false;
  renderer->RemoveObserver(this);
  vtkRenderWindowInteractor* interactor = InteractorOf(renderer);
  if (interactor && missingSamples_ > 0 && !isDragged_ && timer_ == 0)
  {
    timer_ = interactor->CreateOneShotTimer(1);
    if (timer_ != 0)
    {
      interactor->AddObserver(vtkCommand::TimerEvent, this);
    }
  }
}

void FrameRefiner::Execute(vtkObject* caller, unsigned long event, void* data)
{
  const vtkSmartPointer<FrameRefiner> alive = this; // the observer's may be the last reference
  if (event == vtkCommand::EndEvent)
  {
    EndFrame(static_cast<vtkRenderer*>(caller));
  }
  else if (data && *static_cast<int*>(data) == timer_)
  {
    timer_ = 0;
    caller->RemoveObserver(this);
    if (missingSamples_ > 0 && !isDragged_)
    {
      isTimersFrame_ = true;
      static_cast<vtkRenderWindowInteractor*>(caller)->Render();
      isTimersFrame_ = false;
    }
  }
}

} // namespace cudafilters
