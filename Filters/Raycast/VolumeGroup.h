// Finds the volumes of a renderer that are cast together. VTK calls each volume's mapper in turn,
// so the first that is called in a frame draws them all, and the others draw nothing.
#pragma once

#include <vtkCommand.h>

#include <functional>
#include <map>
#include <vector>

class vtkCudaVolumeMapper;
class vtkRenderer;
class vtkVolume;

namespace cudafilters
{

/// For each volume of one mapper, the volume that draws it in this frame. It observes the renderer,
/// and forgets them when the frame ends.
class FrameLeaders : public vtkCommand
{
public:
  static FrameLeaders* New() { return new FrameLeaders; }

  /// Null if no volume has taken this one on.
  vtkVolume* Of(vtkVolume* volume) const;
  void Set(vtkVolume* volume, vtkVolume* leader, vtkRenderer* renderer);

  void Execute(vtkObject* renderer, unsigned long event, void* data) override;

private:
  std::map<vtkVolume*, vtkVolume*> leaders_;
};

struct GroupMember
{
  vtkCudaVolumeMapper* mapper;
  vtkVolume* volume;
};

struct VolumeGroup
{
  std::vector<GroupMember> members; ///< the caller first; none if another volume draws it
  bool isComplete = true;           ///< false if there are more volumes than one cast takes
};

/// The volumes that `caller` is to draw now.
VolumeGroup GroupOf(vtkRenderer* renderer, GroupMember caller,
  const std::function<FrameLeaders&(vtkCudaVolumeMapper*)>& leadersOf);

} // namespace cudafilters
