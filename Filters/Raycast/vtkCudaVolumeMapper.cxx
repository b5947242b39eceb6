#include "vtkCudaVolumeMapper.h"

#include "Common/Run.h"
#include "RendererState.h"
#include "ResidentVolume.h"
#include "VolumeAppearance.h"
#include "WindowCompositor.h"

#include "Common/RunRecorder.h"
#include "Core/Error.h"
#include "Core/Timing.h"

#include <vtkErrorCode.h>
#include <vtkImageData.h>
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

static_assert(static_cast<int>(raycast::Blend::Slice) == vtkVolumeMapper::SLICE_BLEND);

ChosenArray ArrayOf(vtkCudaVolumeMapper* mapper, vtkImageData* image)
{
  if (mapper->GetScalarMode() == VTK_SCALAR_MODE_DEFAULT)
  {
    return ChooseArray(mapper, image);
  }
  int onCells = 0;
  vtkDataArray* array = vtkAbstractMapper::GetScalars(image, mapper->GetScalarMode(),
    mapper->GetArrayAccessMode(), mapper->GetArrayId(), mapper->GetArrayName(), onCells);
  Require(array && onCells <= 1,
    "The image has no such numeric array. Choose one of its point or cell arrays.");
  return MakeChosenArray(image, onCells == 1, array);
}

/// The piece that the mapper's OwnedExtent and WholeExtent describe, or nothing unless both are
/// set.
std::optional<raycast::Piece> PieceExtent(
  vtkCudaVolumeMapper* mapper, vtkImageData* image, bool onCells)
{
  ImageExtent owned{};
  ImageExtent whole{};
  mapper->GetOwnedExtent(owned.data());
  mapper->GetWholeExtent(whole.data());
  if (IsEmpty(owned) || IsEmpty(whole))
  {
    return {};
  }
  const ImageExtent held = ExtentOf(image);
  const auto inVoxels = [&](const ImageExtent& extent)
  {
    const Float3 shift = FirstOf(held).As<float>() + (onCells ? 0.5F : 0.0F) * Float3{ 1, 1, 1 };
    return raycast::Box{ FirstOf(extent).As<float>() - shift, LastOf(extent).As<float>() - shift };
  };
  return raycast::Piece{ inVoxels(Intersection(owned, held)), inVoxels(whole) };
}

void RequireSupport(vtkCudaVolumeMapper* mapper, vtkVolumeProperty* property)
{
  Require(mapper->GetBlendMode() >= vtkVolumeMapper::COMPOSITE_BLEND &&
      mapper->GetBlendMode() <= vtkVolumeMapper::SLICE_BLEND,
    "BlendMode is ", mapper->GetBlendMode(), ". Choose one of vtkVolumeMapper::BlendModes.");
  Require(property->GetTransferFunctionMode() == vtkVolumeProperty::TF_1D,
    "The ray caster has no 2D transfer functions. Use a colour and an opacity function.");
}

} // namespace

class vtkCudaVolumeMapper::vtkInternals
{
public:
  void Render(
    vtkCudaVolumeMapper* mapper, Executor& executor, vtkRenderer* renderer, vtkVolume* actor)
  {
    vtkImageData* image = vtkImageData::SafeDownCast(mapper->GetDataSetInput());
    Require(image, "The input is a ", mapper->GetDataSetInput()->GetClassName(),
      ", but the ray caster draws image data. Apply Resample To Image first.");
    RequireSupport(mapper, actor->GetProperty());
    raycast::Scene scene =
      this->Volume.Prepare(executor, { image, ArrayOf(mapper, image), StampOf(mapper, 0, image) },
        { actor->GetProperty(), {}, static_cast<raycast::Blend>(mapper->GetBlendMode()) });
    Apply(RaySettingsOf(mapper), scene);
    scene.geometry.piece = PieceExtent(mapper, image, scene.geometry.cellCentred);
    if (scene.blend == raycast::Blend::IsoSurface && scene.isoValues.empty())
    {
      return; // as in VTK, where a user may choose the mode before the values
    }

    const bool peels = WindowCompositor::PeelingPassOf(actor) != nullptr;
    const double allowed = renderer->GetAllocatedRenderTime() / (peels ? CastsWhenPeeling : 1);
    mapper->Coarsening = mapper->AutoAdjustSampleDistances ? this->CoarseningFor(allowed) : 1;
    const ViewportRegion region =
      ApplyRendererState(scene, this->Volume.Get(), renderer, actor, mapper, mapper->Coarsening);
    if (scene.width * scene.height == 0)
    {
      return;
    }
    double seconds = 0;
    this->Compositor.Draw(renderer, actor, region,
      [&](const raycast::DepthLimits& depths, Span<std::uint8_t> rgba)
      {
        const Stopwatch watch;
        mapper->TraversalUsed = static_cast<int>(
          raycast::Render(executor, this->Volume.Get(), scene, depths, { rgba, {}, {} }));
        seconds += watch.Seconds();
      });
    this->RecordCastTime(seconds, mapper->Coarsening, peels);
  }

  ResidentVolume Volume{ /*recordsLayerRanges=*/true };
  WindowCompositor Compositor;
  std::optional<std::string> Failure;
  /// The MTime of an input on which the GPU has failed, so that later frames neither retry nor
  /// warn.
  vtkMTimeType FailedOnGpu = 0;

private:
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
  if (this->GetNumberOfInputConnections(0) == 0 || renderer->GetSelector())
  {
    return;
  }
  this->GetInputAlgorithm()->Update();
  vtkDataSet* input = this->GetDataSetInput();
  if (!input || input->GetNumberOfPoints() == 0)
  {
    this->Internals->Volume = ResidentVolume(/*recordsLayerRanges=*/true);
    this->ErrorCode = vtkErrorCode::NoError;
    ClearReport(this->RunReport);
    return;
  }
  Run run(this, this->RunReport,
    this->Internals->FailedOnGpu == input->GetMTime() && this->Backend == BACKEND_AUTO
      ? cudafilters::Backend::Cpu
      : static_cast<cudafilters::Backend>(this->Backend));
  std::optional<std::string> failure;
  try
  {
    run.RunOnBackend(
      [&](Executor& executor) { this->Internals->Render(this, executor, renderer, volume); });
    WarnOfIgnoredSettings(run, volume->GetProperty());
    run.Report();
  }
  catch (const std::exception&)
  {
    ClearReport(this->RunReport);
    failure = CurrentExceptionMessage();
  }
  if (run.HasFallenBack())
  {
    this->Internals->FailedOnGpu = input->GetMTime();
  }
  if (failure && failure != this->Internals->Failure)
  {
    vtkErrorMacro(<< *failure);
  }
  this->Internals->Failure = failure;
  vtkCudaRunRecorder::RecordError(this->RunReport, failure.value_or(""));
  this->ErrorCode = failure ? vtkErrorCode::UserError : vtkErrorCode::NoError;
  this->TimeToDraw = this->RunReport->GetTotalTime();
}

void vtkCudaVolumeMapper::ReleaseGraphicsResources(vtkWindow* /*window*/)
{
  this->Internals = std::make_unique<vtkInternals>();
}

void vtkCudaVolumeMapper::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  this->PrintRaycastSettings(os, indent);
  os << indent << "AutoAdjustSampleDistances: " << this->AutoAdjustSampleDistances << "\n";
}
