#include "vtkCudaCurvature.h"

#include "CurvaturePieces.h"
#include "Surfaces.h"
#include "WholeSurface.h"

#include "Core/Error.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkCudaCurvature);

namespace
{

using namespace cudafilters;

static_assert(int{ curvature::NoEstimate } == vtkCudaCurvature::FLAG_NO_ESTIMATE);
static_assert(int{ curvature::Undersampled } == vtkCudaCurvature::FLAG_UNDERSAMPLED);
static_assert(static_cast<int>(curvature::SurfaceType::Cup) == vtkCudaCurvature::SURFACE_CUP);

LeafTypes Types()
{
  return { { VTK_POLY_DATA, VTK_UNSTRUCTURED_GRID },
    { VTK_POLY_DATA, VTK_POLY_DATA, VTK_POLY_DATA },
    "It needs a mesh; apply Contour or Extract Surface first." };
}

CurvatureSettings SettingsOf(vtkCudaCurvature* filter)
{
  const bool fits = filter->GetMethod() == vtkCudaCurvature::METHOD_FIT;
  return { { static_cast<curvature::Method>(filter->GetMethod()),
             static_cast<curvature::Quantity>(filter->GetCurvatureType()),
             filter->GetInvertMeanCurvature(), filter->GetDegree(), filter->GetNumberOfNeighbors(),
             filter->GetRadius(), filter->GetFeatureAngle(), filter->GetMergePoints(),
             filter->GetTolerance(), filter->GetAutoOrient() },
    filter->GetComputeDescriptors(), fits ? filter->GetNumberOfDirectionLines() : 0,
    fits && filter->GetComputeCrestLines() };
}

void EstimateLeaf(Run& run, CurvatureSettings settings, const Leaf& leaf)
{
  auto* output = leaf.Output<vtkPolyData>(0);
  output->ShallowCopy(SurfaceOf(run, leaf.input));
  if (output->GetNumberOfPoints() > 0)
  {
    settings.withNormals =
      settings.method == curvature::Method::Fit && !HasPolygons(output) && !NormalsOfCloud(output);
    EstimateWhole(run, settings, output, leaf);
  }
}

/// Warns if no point of the block has an estimate on any rank, or if it is a cloud and so cannot
/// have crest lines. Collective.
void WarnOfEmptyResults(Run& run, const CurvatureSettings& settings, const Block& block)
{
  const auto anyOutput = [&](auto holds)
  {
    return run.GetRanks().Any(std::any_of(block.begin(), block.end(),
      [&](const Leaf& leaf) { return holds(leaf.Output<vtkPolyData>(0)); }));
  };
  if (!run.GetRanks().Any(!block.empty()))
  {
    return;
  }
  if (!anyOutput([&](vtkPolyData* output) { return HasAnyEstimate(output, settings.method); }))
  {
    run.Warn(curvature::NoEstimateWarning);
  }
  else if (settings.withCrestLines && !anyOutput(HasPolygons))
  {
    run.Warn(curvature::CrestsOfCloudWarning);
  }
}

} // namespace

vtkCudaCurvature::vtkCudaCurvature()
{
  this->SetNumberOfOutputPorts(3);
  this->RunReport->AttachTo(this);
}

int vtkCudaCurvature::FillInputPortInformation(int /*port*/, vtkInformation* information)
{
  return AcceptAnyData(information);
}

int vtkCudaCurvature::FillOutputPortInformation(int /*port*/, vtkInformation* information)
{
  information->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkDataObject");
  return 1;
}

vtkTypeBool vtkCudaCurvature::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? CreateOutputs(Types(), { request, inputs, outputs })
    : this->Superclass::ProcessRequest(request, inputs, outputs);
}

int vtkCudaCurvature::RequestUpdateExtent(
  vtkInformation* information, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  this->Superclass::RequestUpdateExtent(information, inputs, outputs);
  if (Request{ information, inputs, outputs }.Piece().pieces > 1)
  {
    // A volume needs one ghost layer, to tell its surface from the faces between pieces. The other
    // layers are generated on that surface.
    const bool isVolume = vtkDataSet::GetData(inputs[0]) && !vtkPolyData::GetData(inputs[0]);
    inputs[0]->GetInformationObject(0)->Set(
      vtkStreamingDemandDrivenPipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
      isVolume ? 1 : StencilRings(SettingsOf(this)));
  }
  return 1;
}

int vtkCudaCurvature::RequestData(
  vtkInformation* information, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const Request request{ information, inputs, outputs };
  this->ErrorCode = RunGuarded(this, request,
    [&](Run& run)
    {
      Require(this->NumberOfDirectionLines >= 0, "NumberOfDirectionLines is ",
        this->NumberOfDirectionLines, ". Set it to 0 or more.");
      ForEachBlock(Types(), request, run,
        [&](const Block& block)
        {
          const bool hasGhosts =
            request.Piece().pieces > 1 && !block.empty() && block[0].input->HasAnyGhostCells();
          if (run.GetRanks().AllReduceSum(block.size() + (hasGhosts ? 1 : 0)) > 1)
          {
            EstimateInPieces(run, SettingsOf(this), block);
          }
          else if (!block.empty())
          {
            EstimateLeaf(run, SettingsOf(this), block[0]);
          }
          WarnOfEmptyResults(run, SettingsOf(this), block);
        });
    });
  return 1;
}

void vtkCudaCurvature::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "CurvatureType: " << this->CurvatureType << "\n";
  os << indent << "InvertMeanCurvature: " << this->InvertMeanCurvature << "\n";
  os << indent << "Degree: " << this->Degree << "\n";
  os << indent << "NumberOfNeighbors: " << this->NumberOfNeighbors << "\n";
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "AutoOrient: " << this->AutoOrient << "\n";
  os << indent << "FeatureAngle: " << this->FeatureAngle << "\n";
  os << indent << "MergePoints: " << this->MergePoints << "\n";
  os << indent << "ComputeDescriptors: " << this->ComputeDescriptors << "\n";
  os << indent << "ComputeCrestLines: " << this->ComputeCrestLines << "\n";
  os << indent << "NumberOfDirectionLines: " << this->NumberOfDirectionLines << "\n";
}
