#include "vtkCudaVolumeMapper.h"

#include "Common/Blocks.h"
#include "EnvironmentPicture.h"
#include "FrameRefiner.h"
#include "RendererState.h"
#include "ResidentVolume.h"
#include "VolumeAppearance.h"
#include "VolumeGroup.h"
#include "WindowCompositor.h"

#include "Common/RunRecorder.h"
#include "Core/Error.h"
#include "Core/Timing.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkErrorCode.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkRenderer.h>
#include <vtkVolume.h>
#include <vtkVolumeProperty.h>

vtkStandardNewMacro(vtkCudaVolumeMapper);

namespace
{

using namespace cudafilters;

/// With coarser rays than this, the user could no longer recognise the volume while dragging.
constexpr double MaxCoarsening = 8;

/// Depth peeling casts the volume about this many times a frame.
constexpr double CastsWhenPeeling = 3;

/// So many of a frame's peels keep their samples under PathTraced. After a frame with more, frames
/// take all samples at once, since they could never complete the picture otherwise.
constexpr int MaxRefinedPeels = 16;

/// A renderer that is given less time than this is being dragged, as VTK's own mappers reckon.
constexpr double LeastStillSeconds = 1;

/// The time for which a frame adds samples, if later frames add the rest.
constexpr double RefinementSeconds = 1.0 / 30;

static_assert(static_cast<int>(raycast::Blend::Slice) == vtkVolumeMapper::SLICE_BLEND);

vtkDataArray* ScalarsOf(vtkCudaVolumeMapper* mapper, vtkDataSet* data, int& association)
{
  return vtkAbstractMapper::GetScalars(data, mapper->GetScalarMode(), mapper->GetArrayAccessMode(),
    mapper->GetArrayId(), mapper->GetArrayName(), association);
}

ChosenArray ArrayOf(vtkCudaVolumeMapper* mapper, vtkDataSet* data)
{
  if (mapper->GetScalarMode() == VTK_SCALAR_MODE_DEFAULT)
  {
    return ChooseArray(mapper->GetInputArrayInformation(0), data);
  }
  int onCells = 0;
  vtkDataArray* array = ScalarsOf(mapper, data, onCells);
  Require(array && onCells <= 1,
    "The input has no such numeric array. Choose one of its point or cell arrays.");
  return MakeChosenArray(data, onCells == 1, array);
}

VolumeInput InputOf(vtkCudaVolumeMapper* mapper)
{
  vtkDataObject* data = mapper->GetDataObjectInput();
  const std::vector<MeshLeaf> leaves = VolumeLeavesOf(data);
  VolumeInput input{ leaves, StampOfLeaves(mapper, 0, 0, leaves),
    [mapper](vtkDataSet* leaf) { return ArrayOf(mapper, leaf); } };
  Require(!input.leaves.empty(), "The input is a ", data->GetClassName(),
    ", but the ray caster draws images and meshes. Convert it to an unstructured grid first.");
  PieceExtents piece{};
  mapper->GetOwnedExtent(piece.owned.data());
  mapper->GetWholeExtent(piece.whole.data());
  if (!IsEmpty(piece.owned) && !IsEmpty(piece.whole) && piece.owned != piece.whole)
  {
    input.piece = piece;
  }
  return input;
}

VolumeStyle StyleOfMapper(vtkCudaVolumeMapper* mapper, vtkVolumeProperty* property)
{
  Require(mapper->GetBlendMode() >= vtkVolumeMapper::COMPOSITE_BLEND &&
      mapper->GetBlendMode() <= vtkVolumeMapper::SLICE_BLEND,
    "BlendMode is ", mapper->GetBlendMode(), ". Choose one of vtkVolumeMapper::BlendModes.");
  VolumeStyle style = StyleOf(mapper, property);
  const bool is2D = UsesTransfer2D(property) && style.blend == raycast::Blend::Composite;
  if (const char* name = is2D ? mapper->GetTransfer2DYAxisArray() : mapper->GetOpacityArrayName())
  {
    style.second = { name,
      is2D ? mapper->GetTransfer2DYAxisComponent() : mapper->GetOpacityArrayComponent(),
      is2D ? "Transfer2DYAxisArray" : "OpacityArrayName" };
  }
  return style;
}

/// Updates a mapper's input, and returns whether that holds anything.
bool UpdateInput(vtkCudaVolumeMapper* mapper)
{
  if (mapper->GetNumberOfInputConnections(0) == 0)
  {
    return false;
  }
  mapper->GetInputAlgorithm()->Update();
  return HasContent(mapper->GetDataObjectInput());
}

} // namespace

class vtkCudaVolumeMapper::vtkInternals
{
public:
  /// Draws the volumes of a group, on the run of its first mapper.
  static void DrawGroup(vtkRenderer* renderer, const VolumeGroup& group)
  {
    vtkCudaVolumeMapper* leader = group.members[0].mapper;
    std::vector<Member> members;
    int backend = BACKEND_AUTO; // a mapper that asks for one decides, and the CPU before the GPU
    for (const auto& [mapper, volume] : group.members)
    {
      mapper->MissingSamples = 0;
      if (!UpdateInput(mapper))
      {
        mapper->Internals->Volume = ResidentVolume(/*recordsLayerRanges=*/true);
        mapper->Internals->Conclude(mapper, nullptr, {});
        continue;
      }
      members.push_back({ mapper, volume });
      const bool avoidsGpu = mapper->Backend == BACKEND_AUTO &&
        mapper->Internals->FailedOnGpu == mapper->GetDataObjectInput()->GetMTime();
      backend = Max<int>(backend, avoidsGpu ? BACKEND_CPU : mapper->Backend);
    }
    if (members.empty())
    {
      return;
    }
    Run run(leader, leader->RunReport, static_cast<cudafilters::Backend>(backend));
    try
    {
      run.RunOnBackend([&](Executor& executor)
        { leader->Internals->Cast(run, executor, renderer, group.members[0].volume, members); });
      for (const Member& member : members)
      {
        vtkVolumeProperty* property = member.Actor->GetProperty();
        WarnOfIgnoredSettings(run, property, IlluminationOf(member.Mapper, property));
      }
      if (!group.isComplete)
      {
        run.Warn(Text("At most ", raycast::MaxMixedVolumes,
          " volumes are cast together, and the others are drawn over them. Hide some."));
      }
      run.Report();
    }
    catch (const std::exception&)
    {
      members[0].Failure = CurrentExceptionMessage();
    }
    for (const auto& [mapper, actor, failure] : members)
    {
      if (run.HasFallenBack())
      {
        mapper->Internals->FailedOnGpu = mapper->GetDataObjectInput()->GetMTime();
      }
      mapper->Internals->Conclude(mapper, failure ? nullptr : &run, failure);
    }
  }

  vtkNew<FrameLeaders> Leaders;

private:
  struct Member
  {
    vtkCudaVolumeMapper* Mapper;
    vtkVolume* Actor;
    std::optional<std::string> Failure{};
  };

  /// A member's layers, still without the renderer's state. Bad input leaves it without any, and
  /// does not keep the other members from being drawn.
  static std::vector<raycast::Layer> LayersOf(
    Executor& executor, vtkRenderer* renderer, Member& member)
  {
    member.Failure.reset();
    vtkCudaVolumeMapper* mapper = member.Mapper;
    try
    {
      const VolumeStyle style = StyleOfMapper(mapper, member.Actor->GetProperty());
      auto layers = mapper->Internals->Volume.Prepare(executor, InputOf(mapper), style);
      const auto sky = mapper->Internals->Sky.MapOf(
        EnvironmentOf(renderer, mapper->GetEnvironmentTexture()), style.settings.model);
      for (raycast::Layer& layer : layers)
      {
        layer.scene.environment.map = sky;
        Apply(style.settings, layer.scene);
        ApplyMapperState(layer.scene, style.settings, mapper, member.Actor);
      }
      if (layers[0].scene.blend == raycast::Blend::IsoSurface && layers[0].scene.isoValues.empty())
      {
        layers.erase(layers.begin()); // as in VTK, a user may choose the mode before the values
      }
      return layers;
    }
    catch (const ResourceError&)
    {
      throw;
    }
    catch (const Error& error)
    {
      member.Failure = error.what();
      return {};
    }
  }

  /// The members' layers, and the part of the viewport that they cover. There are no layers if none
  /// is in sight.
  static std::pair<std::vector<raycast::Layer>, ViewportRegion> SceneOf(Run& run,
    Executor& executor, vtkRenderer* renderer, std::vector<Member>& members, int coarsening)
  {
    std::vector<raycast::Layer> layers;
    std::vector<vtkVolume*> actors;
    std::optional<ViewportRegion> region;
    // A volume that is out of sight may still cast a shadow into it.
    const bool hasShadows = std::any_of(members.begin(), members.end(),
      [](const Member& member) { return member.Mapper->Lighting != LIGHTING_LOCAL; });
    for (Member& member : members)
    {
      member.Mapper->Coarsening = coarsening;
      for (raycast::Layer& layer : LayersOf(executor, renderer, member))
      {
        const ViewportRegion own = RegionOf(layer, renderer, member.Actor, coarsening);
        const bool isInSight = own.size.x > 0 && own.size.y > 0;
        if (isInSight)
        {
          region = region ? Union(*region, own) : own;
        }
        if (isInSight || (hasShadows && member.Actor->GetMatrix()->Determinant() != 0))
        {
          layers.push_back(std::move(layer));
          actors.push_back(member.Actor);
        }
      }
    }
    if (!region)
    {
      return {};
    }
    for (std::size_t i = 0; i < layers.size(); ++i)
    {
      ApplyRendererState(layers[i].scene, renderer, actors[i], *region);
      WarnOfUnusedKeyLight(run, layers[i].scene);
    }
    return { std::move(layers), *region };
  }

  void Cast(Run& run, Executor& executor, vtkRenderer* renderer, vtkVolume* caller,
    std::vector<Member>& members)
  {
    const bool peels = WindowCompositor::PeelingPassOf(caller) != nullptr;
    const double allowed = renderer->GetAllocatedRenderTime() / (peels ? CastsWhenPeeling : 1);
    const bool mayCoarsen = std::all_of(members.begin(), members.end(),
      [](const Member& member) { return member.Mapper->AutoAdjustSampleDistances; });
    const int coarsening = mayCoarsen ? this->CoarseningFor(allowed) : 1;

    std::vector<raycast::Layer> layers;
    ViewportRegion region;
    std::tie(layers, region) = SceneOf(run, executor, renderer, members, coarsening);
    if (layers.empty())
    {
      return;
    }
    const bool isDragged =
      mayCoarsen && allowed > 0 && renderer->GetAllocatedRenderTime() < LeastStillSeconds;
    const bool isProgressive = this->Refiner->BeginCast(renderer, isDragged) ||
      std::any_of(members.begin(), members.end(),
        [](const Member& member) { return member.Mapper->Progressive; });
    const bool mayStop =
      isDragged || (isProgressive && this->Refiner->CastsOfLastFrame() <= MaxRefinedPeels);
    double seconds = 0;
    bool isTypical = true; // a picture that has all its samples costs next to nothing
    this->Compositor.Draw(renderer, caller, region,
      [&](const raycast::DepthLimits& depths, Span<std::uint8_t> rgba)
      {
        const Stopwatch watch;
        const raycast::Outcome outcome =
          raycast::Render(executor, layers, depths, { rgba, {}, {} }, {},
            { &this->Cache, mayStop ? RefinementSeconds : HUGE_VAL, peels ? MaxRefinedPeels : 1 });
        // A dragged frame needs only one sample.
        seconds += watch.Seconds() / Max(outcome.samples.added, 1);
        isTypical = isTypical && (outcome.samples.added > 0 || outcome.samples.kept == 0);
        this->Refiner->EndCast(outcome.samples.missing);
        if (!outcome.warning.empty())
        {
          run.Warn(outcome.warning);
        }
        for (const Member& member : members)
        {
          member.Mapper->TraversalUsed = static_cast<int>(outcome.traversal);
          member.Mapper->MissingSamples = this->Refiner->MissingSamples();
        }
      });
    if (isTypical)
    {
      this->RecordCastTime(seconds, coarsening, peels);
    }
  }

  /// Fills a mapper's report, and raises an error unless the last frame had the same.
  void Conclude(
    vtkCudaVolumeMapper* mapper, const Run* run, const std::optional<std::string>& failure)
  {
    run ? run->ReportCostsTo(mapper->RunReport) : ClearReport(mapper->RunReport);
    if (failure && failure != this->Failure)
    {
      vtkErrorWithObjectMacro(mapper, << *failure);
    }
    this->Failure = failure;
    vtkCudaRunRecorder::RecordError(mapper->RunReport, failure.value_or(""));
    mapper->ErrorCode = failure ? vtkErrorCode::UserError : vtkErrorCode::NoError;
    mapper->TimeToDraw = mapper->RunReport->GetTotalTime();
  }

  /// The least coarsening that fits a cast into the time. Work falls with the coarsening's cube.
  int CoarseningFor(double allowedSeconds) const
  {
    const double needed =
      allowedSeconds > 0 ? std::cbrt(this->FullQualitySeconds / allowedSeconds) : 1;
    return static_cast<int>(Clamp(std::ceil(needed), 1.0, MaxCoarsening));
  }

  void RecordCastTime(double seconds, int coarsening, bool peels)
  {
    // Some of a frame's peels are nearly empty, and must not make the next seem cheap.
    constexpr double decay = 0.9;
    this->FullQualitySeconds =
      Max(seconds * std::pow(coarsening, 3), peels ? decay * this->FullQualitySeconds : 0);
  }

  ResidentVolume Volume{ /*recordsLayerRanges=*/true };
  EnvironmentPicture Sky;
  raycast::LightingCache Cache;
  vtkNew<FrameRefiner> Refiner;
  WindowCompositor Compositor;
  std::optional<std::string> Failure;
  /// The MTime of an input on which the GPU has failed, so that later frames neither retry nor
  /// warn.
  vtkMTimeType FailedOnGpu = 0;
  double FullQualitySeconds = 0; ///< what a cast is expected to take without coarsening
};

vtkCudaVolumeMapper::vtkCudaVolumeMapper()
  : Internals(std::make_unique<vtkInternals>())
{
  this->RunReport->AttachTo(this);
}

vtkCudaVolumeMapper::~vtkCudaVolumeMapper() = default;

void vtkCudaVolumeMapper::Render(vtkRenderer* renderer, vtkVolume* volume)
{
  if (renderer->GetSelector())
  {
    return;
  }
  const VolumeGroup group = GroupOf(renderer, { this, volume },
    [](vtkCudaVolumeMapper* mapper) -> FrameLeaders& { return *mapper->Internals->Leaders; });
  if (!group.members.empty())
  {
    vtkInternals::DrawGroup(renderer, group);
  }
}

void vtkCudaVolumeMapper::ReleaseGraphicsResources(vtkWindow* /*window*/)
{
  this->Internals = std::make_unique<vtkInternals>();
}

void vtkCudaVolumeMapper::SetInputData(vtkDataSet* data)
{
  this->SetInputDataInternal(0, data);
}

vtkDataSet* vtkCudaVolumeMapper::GetInput()
{
  auto* composite = vtkCompositeDataSet::SafeDownCast(this->GetDataObjectInput());
  if (!composite)
  {
    return this->Superclass::GetInput();
  }
  const std::vector<vtkDataSet*> leaves = vtkCompositeDataSet::GetDataSets(composite);
  int association = 0;
  const auto found = std::find_if(leaves.begin(), leaves.end(),
    [&](vtkDataSet* leaf) { return ScalarsOf(this, leaf, association) != nullptr; });
  return found == leaves.end() ? nullptr : *found;
}

double* vtkCudaVolumeMapper::GetBounds()
{
  if (!UpdateInput(this) || !vtkCompositeDataSet::SafeDownCast(this->GetDataObjectInput()))
  {
    return this->Superclass::GetBounds();
  }
  vtkCompositeDataSet::SafeDownCast(this->GetDataObjectInput())->GetBounds(this->Bounds);
  return this->Bounds;
}

int vtkCudaVolumeMapper::FillInputPortInformation(int /*port*/, vtkInformation* information)
{
  return AcceptAnyData(information);
}

void vtkCudaVolumeMapper::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  this->PrintRaycastSettings(os, indent);
  this->PrintLightingSettings(os, indent);
  os << indent << "AutoAdjustSampleDistances: " << this->AutoAdjustSampleDistances << "\n";
  os << indent << "OpacityArrayName: " << this->OpacityArrayName << "\n";
  os << indent << "OpacityArrayComponent: " << this->OpacityArrayComponent << "\n";
  os << indent << "Transfer2DYAxisArray: " << this->Transfer2DYAxisArray << "\n";
  os << indent << "Transfer2DYAxisComponent: " << this->Transfer2DYAxisComponent << "\n";
}
