#include "RendererState.h"

#include "Common/Coordinates.h"
#include "VolumeAppearance.h"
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
    const Double3 voxel = raycast::CornerOf(box, corner);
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
  lighting.replacesKeyLight =
    switchedOn.size() > 1 || (switchedOn.size() == 1 && switchedOn[0]->LightTypeIsHeadlight() == 0);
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
    planes.push_back(InData(PlaneOf(all->GetItem(i)), toWorld, toData));
  }
  return planes;
}

/// The matrix from an actor's data to OpenGL's clip space.
vtkNew<vtkMatrix4x4> ToClip(vtkRenderer* renderer, vtkVolume* actor)
{
  // OpenGL draws with the model-view and projection matrices. The camera's composite matrix is no
  // substitute, because it leaves out the stereo eye.
  vtkCamera* camera = renderer->GetActiveCamera();
  vtkNew<vtkMatrix4x4> toClip;
  vtkMatrix4x4::Multiply4x4(camera->GetModelViewTransformMatrix(), actor->GetMatrix(), toClip);
  vtkMatrix4x4::Multiply4x4(
    camera->GetProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1), toClip, toClip);
  return toClip;
}

vtkNew<vtkMatrix4x4> InverseOf(vtkMatrix4x4* matrix)
{
  vtkNew<vtkMatrix4x4> inverse;
  vtkMatrix4x4::Invert(matrix, inverse);
  return inverse;
}

} // namespace

ViewportRegion RegionOf(
  const raycast::Layer& layer, vtkRenderer* renderer, vtkVolume* actor, int coarsening)
{
  if (actor->GetMatrix()->Determinant() == 0)
  {
    return {}; // the actor is scaled to nothing
  }
  return RegionCovered(ToClip(renderer, actor), layer.scene.geometry,
    VisibleBox(*layer.volume, layer.scene), WindowCompositor::ViewportOf(renderer).size,
    coarsening);
}

ViewportRegion Union(const ViewportRegion& a, const ViewportRegion& b)
{
  ViewportRegion both = a;
  for (int axis = 0; axis < 2; ++axis)
  {
    const auto endOf = [&](const ViewportRegion& region)
    { return region.corner[axis] / region.coarsening + region.size[axis]; };
    both.corner[axis] = Min(a.corner[axis], b.corner[axis]);
    both.size[axis] = Max(endOf(a), endOf(b)) - both.corner[axis] / both.coarsening;
  }
  return both;
}

void ApplyRendererState(
  raycast::Scene& scene, vtkRenderer* renderer, vtkVolume* actor, const ViewportRegion& region)
{
  const Int3 viewport = WindowCompositor::ViewportOf(renderer).size;
  const auto inClipSpace = [&](int axis)
  {
    const double first = region.corner[axis];
    const double end = first + region.size[axis] * region.coarsening;
    return Range{ 2 * first / viewport[axis] - 1, 2 * end / viewport[axis] - 1 };
  };
  scene.camera = CameraOf(InverseOf(ToClip(renderer, actor)), inClipSpace(0), inClipSpace(1));
  scene.width = region.size.x;
  scene.height = region.size.y;
  scene.coarsening = region.coarsening;
  scene.lighting = LightingOf(renderer, InverseOf(actor->GetMatrix()));
  scene.toWorld = { LinearPartOf(actor->GetMatrix()), Transformed(actor->GetMatrix(), {}) };
  scene.environment.up = ToDouble3(renderer->GetEnvironmentUp());
  // In VTK's image-based lighting, EnvironmentRight points to the picture's centre.
  scene.environment.middle = ToDouble3(renderer->GetEnvironmentRight());
}

vtkTexture* EnvironmentOf(vtkRenderer* renderer, vtkTexture* own)
{
  return own || !renderer->GetUseImageBasedLighting() ? own : renderer->GetEnvironmentTexture();
}

void WarnOfUnusedKeyLight(Run& run, const raycast::Scene& scene)
{
  const auto keyOf = [](const raycast::Illumination& settings)
  {
    return std::tuple(
      settings.keyLightIntensity, settings.keyLightAzimuth, settings.keyLightElevation);
  };
  if (scene.lighting.replacesKeyLight && keyOf(scene.illumination) != keyOf({}))
  {
    run.Warn(
      "The renderer's lights take the place of the key light, whose intensity and angles are "
      "ignored. To use them, remove those lights; in ParaView, turn the Light Kit off.");
  }
}

void ApplyMapperState(raycast::Scene& scene, const raycast::RaySettings& settings,
  vtkVolumeMapper* mapper, vtkVolume* actor)
{
  vtkMatrix4x4* toWorld = actor->GetMatrix();
  const vtkNew<vtkMatrix4x4> toData = InverseOf(toWorld);
  ApplyClipping(settings, PlanesOf(mapper, toWorld, toData), scene);
  if (scene.slice)
  {
    scene.slice = InData(*scene.slice, toWorld, toData);
  }
  if (mapper->GetCropping() != 0)
  {
    BoundsSetting planes{};
    mapper->GetCroppingRegionPlanes(planes.data());
    scene.cropping = raycast::CroppingOf(planes, mapper->GetCroppingRegionFlags());
  }
  const double* averaged = mapper->GetAverageIPScalarRange();
  scene.averagedValues = { averaged[0], averaged[1] };
}

} // namespace cudafilters
