// Keeps a window responsive while a path-traced picture takes its samples. After a drag, the frames
// take a few samples each, and the interactor's timer asks for one after the other until the
// picture is complete. Any other frame, such as a screenshot's, takes all that are missing.
#pragma once

#include <vtkCommand.h>

class vtkRenderer;

namespace cudafilters
{

/// It observes the renderer until the frame ends, and the interactor until the timer has fired.
class FrameRefiner : public vtkCommand
{
public:
  static FrameRefiner* New() { return new FrameRefiner; }

  /// Returns whether the timer will ask for what a still frame leaves. A frame may have several
  /// casts.
  bool BeginCast(vtkRenderer* renderer, bool isDragged);
  void EndCast(int missingSamples);

  /// The most samples that a cast of the current or the last frame has left.
  int MissingSamples() const { return missingSamples_; }

  int CastsOfLastFrame() const { return lastCasts_; }

  void Execute(vtkObject* caller, unsigned long event, void* data) override;

private:
  void EndFrame(vtkRenderer* renderer);

  bool isInFrame_ = false;
  bool isDragged_ = false;
  bool wasDragged_ = false;
  bool isTimersFrame_ = false;
  int missingSamples_ = 0;
  int casts_ = 0;
  int lastCasts_ = 0;
  int timer_ = 0; ///< 0 if none is pending
};

} // namespace cudafilters
