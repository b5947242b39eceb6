#include "RendererState.h"

#include "Common/Coordinates.h"
#include "VolumeCamera.h"

#include "Raycast/VisibleBox.h"

#include <vtkCamera.h>
#include <vtkLight.h>
#include <vtkLightCollection.h>
#include <vtkNew.h>
#include <vtkPlane.h>
#include <vtkPlaneCollection.h>
#include <vtkRenderer.h>
#include <vtkVolume.h>
#include <vtkVolumeMapper.h>

namespace cudafilters
{
namespace
{

/// The region of the viewport that a box in voxel coordinates covers. It is the whole viewport if a
/// corner lies behind the eye.
ViewportRegion RegionCovered(vtkMatrix4x4* toClip, const raycast::VolumeGeometry& geometry,
  const raycast::Box& box, Int3 viewport, int coarsening)
{
  const Float3 size = box.high - box.low;
  if (!(Min(Min(size.x, size.y), size.z) > 0))
  {
    return {};
  }
  Double3 low{ 1, 1, 0 };
  Double3 high{ -1, -1, 0 };
  for (int corner = 0; corner < 8; ++corner)
  {
    const Int3 side = UnravelIndex({ 2, 2, 2 }, corner);
    const Double3 voxel{ (side.x > 0 ? box.high : box.low).x, (side.y > 0 ? box.high : box.low).y,
      (side.z > 0 ? box.high : box.low).z };
    const auto clip = TransformToHomogeneous(toClip, geometry.origin + geometry.axes * voxel);
    for (int axis = 0; axis < 2; ++axis)
    {
      const bool isInFront = clip[3] > 0;
      low[axis] = Min(low[axis], isInFront ? Max(-1.0, clip[axis] / clip[3]) : -1);
      high[axis] = Max(high[axis], isInFront ? Min(1.0, clip[axis] / clip[3]) : 1);
    }
  }
  ViewportRegion region{ {}, { 0, 0, 1 }, coarsening };
  for (int axis = 0; axis < 2; ++axis)
  {
    const double rays = static_cast<double>(viewport[axis]) / coarsening;
    const auto first = static_cast<int>(std::floor((low[axis] + 1) / 2 * rays));
    const auto end = static_cast<int>(std::ceil((high[axis] + 1) / 2 * rays));
    region.corner[axis] = first * coarsening;
    region.size[axis] = Max(end - first, 0);
  }
  return region;
}

raycast::Lighting LightingOf(vtkRenderer* renderer, vtkMatrix4x4* toData)
{
  std::vector<vtkLight*> switchedOn;
  vtkLightCollection* all = renderer->GetLights();
  vtkCollectionSimpleIterator iterator = nullptr;
  all->InitTraversal(iterator);
  while (vtkLight* light = all->GetNextLight(iterator))
  {
    if (light->GetSwitch() != 0)
    {
      switchedOn.push_back(light);
    }
  }
  raycast::Lighting lighting;
  lighting.eye = Transformed(toData, ToDouble3(renderer->GetActiveCamera()->GetPosition()));
  lighting.twoSided = renderer->GetTwoSidedLighting() != 0;
  if (switchedOn.size() == 1 && switchedOn[0]->LightTypeIsHeadlight() != 0 &&
    switchedOn[0]->GetIntensity() == 1)
  {
    lighting.headlight = ToDouble3(switchedOn[0]->GetDiffuseColor());
    return lighting;
  }
  // `unit` is the length in the world of one unit of the data.
  const double unit = 1 / std::cbrt(std::abs(toData->Determinant()));
  lighting.lights.emplace();
  for (vtkLight* light : switchedOn)
  {
    const Double3 position = Transformed(toData, ToDouble3(light->GetTransformedPosition()));
    const Double3 target = Transformed(toData, ToDouble3(light->GetTransformedFocalPoint()));
    const double intensity = light->GetIntensity();
    const double* falloff = light->GetAttenuationValues();
    lighting.lights->push_back({ target - position, intensity * ToDouble3(light->GetDiffuseColor()),
      intensity * ToDouble3(light->GetSpecularColor()),
      light->GetPositional() != 0 ? std::optional(position) : std::nullopt,
      { falloff[0], falloff[1] * unit, falloff[2] * unit * unit }, light->GetConeAngle(),
      light->GetExponent() });
    lighting.ambient = lighting.ambient + intensity * ToDouble3(light->GetAmbientColor());
  }
  return lighting;
}

/// Takes a plane from the world to the data's coordinates.
raycast::Plane InData(const raycast::Plane& plane, vtkMatrix4x4* toWorld, vtkMatrix4x4* toData)
{
  return { Transformed(toData, plane.point), Transposed(LinearPartOf(toWorld)) * plane.normal };
}

std::vector<raycast::Plane> PlanesOf(
  vtkVolumeMapper* mapper, vtkMatrix4x4* toWorld, vtkMatrix4x4* toData)
{
  std::vector<raycast::Plane> planes;
  vtkPlaneCollection* all = mapper->GetClippingPlanes();
  for (int i = 0; all && i < all->GetNumberOfItems(); ++i)
  {
    vtkPlane* plane = all->GetItem(i);
    planes.push_back(
      InData({ ToDouble3(plane->GetOrigin()), ToDouble3(plane->GetNormal()) }, toWorld, toData));
  }
  return planes;
}

std::optional<raycast::Cropping> CroppingOf(vtkVolumeMapper* mapper)
{
  if (mapper->GetCropping() == 0)
  {
    return {};
  }
  const double* p = mapper->GetCroppingRegionPlanes();
  return raycast::Cropping{ { Min(p[0], p[1]), Min(p[2], p[3]), Min(p[4], p[5]) },
    { Max(p[0], p[1]), Max(p[2], p[3]), Max(p[4], p[5]) }, mapper->GetCroppingRegionFlags() };
}

} // namespace

ViewportRegion ApplyRendererState(raycast::Scene& scene, const raycast::Volume& volume,
  vtkRenderer* renderer, vtkVolume* actor, vtkVolumeMapper* mapper, int coarsening)
{
  vtkMatrix4x4* toWorld = actor->GetMatrix();
  if (toWorld->Determinant() == 0)
  {
    return {}; // the actor is scaled to nothing
  }
  const vtkNew<vtkMatrix4x4> toData;
  const vtkNew<vtkMatrix4x4> toClip;
  const vtkNew<vtkMatrix4x4> fromClip;
  vtkMatrix4x4::Invert(toWorld, toData);
  // OpenGL draws with the model-view and projection matrices. The camera's composite matrix is no
  // substitute, because it leaves out the stereo eye.
  vtkCamera* camera = renderer->GetActiveCamera();
  vtkMatrix4x4::Multiply4x4(camera->GetModelViewTransformMatrix(), toWorld, toClip);
  vtkMatrix4x4::Multiply4x4(
    camera->GetProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1), toClip, toClip);
  vtkMatrix4x4::Invert(toClip, fromClip);

  const Int3 viewport = WindowCompositor::ViewportOf(renderer).size;
  const ViewportRegion region =
    RegionCovered(toClip, scene.geometry, VisibleBox(volume, scene), viewport, coarsening);
  const auto inClipSpace = [&](int axis)
  {
    const double first = region.corner[axis];
    const double end = first + region.size[axis] * coarsening;
    return Range{ 2 * first / viewport[axis] - 1, 2 * end / viewport[axis] - 1 };
  };
  scene.camera = CameraOf(fromClip, inClipSpace(0), inClipSpace(1));
  scene.width = region.size.x;
  scene.height = region.size.y;
  scene.coarsening = coarsening;
  scene.lighting = LightingOf(renderer, toData);
  scene.clippingPlanes = PlanesOf(mapper, toWorld, toData);
  if (scene.slice)
  {
    scene.slice = InData(*scene.slice, toWorld, toData);
  }
  scene.cropping = CroppingOf(mapper);
  const double* averaged = mapper->GetAverageIPScalarRange();
  scene.averagedValues = { averaged[0], averaged[1] };
  return region;
}

} // namespace cudafilters
