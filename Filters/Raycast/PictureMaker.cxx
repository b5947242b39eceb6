#include "PictureMaker.h"

#include "PictureRelay.h"

#include "Raycast/Bricks.h"

#include <vtkImageData.h>
#include <vtkPointData.h>

namespace cudafilters
{
namespace
{

void Aim(const PictureSetup& setup, const std::vector<PointGrid>& grids, raycast::Scene& scene)
{
  scene.width = setup.grid.size.x;
  scene.height = setup.grid.size.y;
  AimCamera(setup.settings, setup.camera, grids, scene);
}

HostPicture AddArrays(const PointGrid& grid, vtkImageData* output)
{
  SetGeometry(output, ToGeometry(grid));
  vtkPointData* arrays = output->GetPointData();
  const HostPicture picture{ AddArray<std::uint8_t>(arrays, "RGBA", Count(grid.size), 4),
    AddArray<float>(arrays, "Depth", Count(grid.size)) };
  arrays->SetActiveScalars("RGBA");
  return picture;
}

} // namespace

PointGrid PictureGrid(const int* size)
{
  return { raycast::IsPictureSize(size[0], size[1]) ? Int3{ size[0], size[1], 1 } : Int3{}, {},
    { 1, 1, 1 }, {} };
}

std::vector<int> PictureMaker::FrontToBack(const PictureSetup& setup) const
{
  const std::vector<VolumePartition::Caster>& casters = partition_.Casters();
  if (casters.size() == 1)
  {
    return { casters[0].rank };
  }
  raycast::Scene scene;
  scene.geometry = raycast::VolumeGeometryOf(partition_.Grids()[0], false);
  Aim(setup, partition_.Grids(), scene);
  std::vector<raycast::Box> boxes;
  boxes.reserve(casters.size());
  for (const VolumePartition::Caster& caster : casters)
  {
    boxes.push_back(caster.box);
  }
  std::vector<int> ranks;
  for (const std::size_t index : raycast::FrontToBack(boxes, ViewpointOf(scene)))
  {
    ranks.push_back(casters[index].rank);
  }
  return ranks;
}

std::vector<raycast::Layer> PictureMaker::LayersOf(
  Executor& executor, const std::vector<PipelineVolume>& volumes, const PictureSetup& setup)
{
  std::vector<raycast::Layer> layers;
  std::vector<PointGrid> grids;
  for (std::size_t i = 0; i < volumes.size(); ++i)
  {
    const auto& [input, style] = volumes[i];
    raycast::Settings settings = setup.settings;
    static_cast<raycast::RaySettings&>(settings) = style.settings;
    const std::vector<raycast::Plane> seams = partition_.SeamsOf(i);
    for (raycast::Layer& layer : resident_[i].Prepare(executor, partition_.PartOf(i, input), style))
    {
      Apply(settings, layer.scene);
      layer.scene.environment.map = setup.sky;
      std::vector<raycast::Plane>& planes = layer.scene.clippingPlanes;
      planes.insert(planes.end(), seams.begin(), seams.end());
      layers.push_back(std::move(layer));
    }
    grids.push_back(resident_[i].WholeGrid());
  }
  for (raycast::Layer& layer : layers)
  {
    Aim(setup, grids, layer.scene);
  }
  return layers;
}

raycast::Traversal PictureMaker::Make(Run& run, const std::vector<PipelineVolume>& volumes,
  const PictureSetup& setup, int root, vtkImageData* output)
{
  const raycast::Color background = BackgroundOf(setup.settings);
  partition_.Update(run, volumes);
  while (resident_.size() > volumes.size())
  {
    resident_.pop_back();
  }
  while (resident_.size() < volumes.size())
  {
    resident_.emplace_back(/*recordsLayerRanges=*/false);
  }
  for (std::size_t i = 0; i < volumes.size(); ++i)
  {
    resident_[i].MeasureWhole(
      run.GetRanks(), partition_.PartOf(i, volumes[i].input), volumes[i].style);
  }
  raycast::Outcome outcome{ raycast::Traversal::Auto, {}, {} };
  RelayPicture(run, FrontToBack(setup), root, setup.grid.size,
    run.GetRanks().Rank() == root ? AddArrays(setup.grid, output) : HostPicture{},
    [&](Executor& executor, const HostPicture& band, const raycast::Relay& relay)
    {
      outcome = raycast::Render(executor, LayersOf(executor, volumes, setup), {},
        { band.rgba, band.depth, background }, relay, { &cache_ });
    });
  // The rank that warns may have cast no ray.
  for (const std::vector<char>& warning :
    run.GetRanks().AllGather(std::vector(outcome.warning.begin(), outcome.warning.end())))
  {
    if (!warning.empty())
    {
      run.Warn({ warning.begin(), warning.end() });
    }
  }
  return outcome.traversal;
}

} // namespace cudafilters
