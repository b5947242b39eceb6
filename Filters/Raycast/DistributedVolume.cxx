#include "DistributedVolume.h"

#include "Resample/ResampleMesh.h"
#include "Resample/vtkCudaResample.h"

#include "Raycast/Settings.h"

#include <vtkImageData.h>

namespace cudafilters
{

std::vector<MeshLeaf> VolumeLeavesOf(vtkDataObject* data)
{
  return HasContent(data) ? MergedLeaves(LocalBlocksOf(MergedLeafTypes(), data), IsAmr(data))
                          : std::vector<MeshLeaf>();
}

std::optional<DistributedImage> AsOneImage(const Ranks& ranks, const std::vector<MeshLeaf>& leaves)
{
  std::vector<vtkImageData*> images;
  images.reserve(leaves.size());
  for (const MeshLeaf& leaf : leaves)
  {
    images.push_back(vtkImageData::SafeDownCast(leaf.data));
  }
  if (ranks.Any(std::count(images.begin(), images.end(), nullptr) > 0))
  {
    return {};
  }
  DistributedImage image(ranks, images);
  return image.SharesOneGrid() ? std::optional(std::move(image)) : std::nullopt;
}

PointGrid SamplingGridOf(const MeshInput& mesh, Int3 resolution)
{
  const resample::MeshSurvey& survey = mesh.Survey();
  Require(survey.dimension == 3,
    "The data has no 3D cells, so it holds no volume to draw. Give it some, as with Delaunay 3D.");
  Require(!survey.problem, survey.problem ? survey.problem : "");
  raycast::Settings checked;
  checked.meshResolution = resolution;
  RequireInRange(checked, { "MeshResolution" });
  resample::Settings settings;
  settings.method = resample::ResizeMethod::OutputDimensions;
  settings.dimensions = resolution;
  return PlanGridOver(settings, survey.bounds, 0, {}).grid;
}

DistributedVolume::DistributedVolume(Run& run, const std::vector<MeshLeaf>& leaves, Int3 resolution,
  std::vector<std::string> labelArrays, MeshCache& cache)
  : run_(run)
  , labelArrays_(std::move(labelArrays))
  , image_(AsOneImage(run.GetRanks(), leaves))
{
  geometry_ = image_
    ? image_->Geometry()
    : ToGeometry(SamplingGridOf(
        mesh_.emplace(run.GetRanks(), leaves, cache, [&] { run.Poll(); }), resolution));
}

vtkSmartPointer<vtkImageData> DistributedVolume::Fetch(const ImageExtent& extent) const
{
  if (!mesh_)
  {
    return image_.value().Fetch({ extent })[0]; // NOLINT(*-unchecked-optional-access)
  }
  const vtkNew<vtkCudaResample> settings;
  for (const std::string& name : labelArrays_)
  {
    settings->AddLabelArray(name.c_str());
  }
  auto samples = vtkSmartPointer<vtkImageData>::New();
  SampleMesh(run_, settings, *mesh_, geometry_, extent, samples);
  return samples;
}

} // namespace cudafilters
