#include "VolumeGroup.h"

#include "vtkCudaVolumeMapper.h"

#include "Raycast/Raycast.h"

#include <vtkRenderer.h>
#include <vtkVolume.h>

#include <algorithm>

namespace cudafilters
{
namespace
{

std::vector<GroupMember> VisibleVolumesOf(vtkRenderer* renderer)
{
  std::vector<GroupMember> found;
  vtkPropCollection* props = renderer->GetViewProps();
  vtkCollectionSimpleIterator iterator = nullptr;
  props->InitTraversal(iterator);
  while (vtkProp* prop = props->GetNextProp(iterator))
  {
    auto* volume = vtkVolume::SafeDownCast(prop);
    auto* mapper = vtkCudaVolumeMapper::SafeDownCast(volume ? volume->GetMapper() : nullptr);
    if (mapper && volume->GetVisibility() != 0)
    {
      found.push_back({ mapper, volume });
    }
  }
  return found;
}

/// The renderer's own volume for the caller. ParaView's volumes draw through a stand-in that has
/// the same mapper and property.
vtkVolume* OwnVolumeOf(GroupMember caller, const std::vector<GroupMember>& visible)
{
  vtkVolume* own = caller.volume;
  for (const auto& [mapper, volume] : visible)
  {
    if (volume == caller.volume)
    {
      return volume;
    }
    const bool isAlike =
      mapper == caller.mapper && volume->GetProperty() == caller.volume->GetProperty();
    own = isAlike ? volume : own;
  }
  return own;
}

} // namespace

vtkVolume* FrameLeaders::Of(vtkVolume* volume) const
{
  const auto found = leaders_.find(volume);
  return found == leaders_.end() ? nullptr : found->second;
}

void FrameLeaders::Set(vtkVolume* volume, vtkVolume* leader, vtkRenderer* renderer)
{
  if (renderer->HasObserver(vtkCommand::EndEvent, this) == 0)
  {
    renderer->AddObserver(vtkCommand::EndEvent, this);
  }
  leaders_[volume] = leader;
}

void FrameLeaders::Execute(vtkObject* renderer, unsigned long /*event*/, void* /*data*/)
{
  leaders_.clear();
  renderer->RemoveObserver(this);
}

VolumeGroup GroupOf(vtkRenderer* renderer, GroupMember caller,
  const std::function<FrameLeaders&(vtkCudaVolumeMapper*)>& leadersOf)
{
  const std::vector<GroupMember> visible = VisibleVolumesOf(renderer);
  vtkVolume* own = OwnVolumeOf(caller, visible);
  const auto isFree = [&](const GroupMember& member)
  {
    const vtkVolume* leader = leadersOf(member.mapper).Of(member.volume);
    return !leader || leader == own;
  };
  if (!isFree({ caller.mapper, own }))
  {
    return {};
  }
  VolumeGroup group{ { caller } };
  for (const GroupMember& member : visible)
  {
    if (member.volume == own || !isFree(member))
    {
      continue;
    }
    if (group.members.size() == raycast::MaxMixedVolumes)
    {
      group.isComplete = false;
      break;
    }
    group.members.push_back(member);
    leadersOf(member.mapper).Set(member.volume, own, renderer);
    leadersOf(caller.mapper).Set(own, own, renderer);
  }
  return group;
}

} // namespace cudafilters
