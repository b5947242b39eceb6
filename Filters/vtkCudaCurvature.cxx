#include "vtkCudaCurvature.h"

#include "Private/Arrays.h"
#include "Private/DirectionLines.h"
#include "Private/RunGuarded.h"

#include "Core/Error.h"
#include "Curvature/Curvature.h"

#include <vtkCellArray.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <array>

vtkStandardNewMacro(vtkCudaCurvature);

namespace
{

using namespace cudafilters;
using curvature::Quantity;

constexpr const char* ClampedName = "Clamped_Curvature";

const char* NameOf(Quantity quantity)
{
  constexpr std::array names{ "Gauss_Curvature", "Mean_Curvature", "Maximum_Curvature",
    "Minimum_Curvature" };
  return names[static_cast<std::size_t>(quantity)];
}

/// A vtkCellArray as the kernels read it.
class InputCells
{
public:
  explicit InputCells(vtkCellArray* cells)
    : Offsets(cells->GetOffsetsArray())
    , Connectivity(cells->GetConnectivityArray())
  {
  }

  curvature::Cells View() const { return { IdsOf(this->Offsets), IdsOf(this->Connectivity) }; }

private:
  static curvature::Ids IdsOf(const InputArray& array)
  {
    const Scalars& values = array.View().values;
    if (const auto* narrow = std::get_if<Span<const std::int32_t>>(&values))
    {
      return *narrow;
    }
    return std::get<Span<const std::int64_t>>(values);
  }

  InputArray Offsets;
  InputArray Connectivity;
};

vtkSmartPointer<vtkPolyData> SurfaceOf(vtkDataSet* input)
{
  if (auto* surface = vtkPolyData::SafeDownCast(input))
  {
    return surface;
  }
  // Its delegate is threaded, and may order the cells differently from run to run.
  vtkNew<vtkDataSetSurfaceFilter> extract;
  extract->DelegationOff();
  const auto copy = vtk::TakeSmartPointer(input->NewInstance());
  copy->ShallowCopy(input);
  extract->SetInputData(copy);
  extract->Update();
  return extract->GetOutput();
}

Span<Float3> AddVectors(vtkPointData* data, const char* name, Index points)
{
  return { reinterpret_cast<Float3*>(AddArray<float>(data, name, points, 3).Data()), points };
}

curvature::Results AddResults(
  vtkPolyData* output, const curvature::Parameters& parameters, bool withDescriptors)
{
  vtkPointData* data = output->GetPointData();
  const Index points = output->GetNumberOfPoints();
  const Quantity shown = parameters.shown;
  const bool asVtk = parameters.method == curvature::Method::Vtk;
  const auto add = [&](Quantity quantity)
  {
    // vtkCurvatures adds the chosen type, and with a principal curvature its two ingredients.
    const bool isWanted =
      !asVtk || quantity == shown || (quantity <= Quantity::Mean && shown > Quantity::Mean);
    return isWanted ? AddArray<double>(data, NameOf(quantity), points) : Span<double>();
  };
  curvature::Results results;
  results.gaussian = add(Quantity::Gaussian);
  results.mean = add(Quantity::Mean);
  results.maximum = add(Quantity::Maximum);
  results.minimum = add(Quantity::Minimum);
  if (asVtk)
  {
    data->SetActiveScalars(NameOf(shown));
    return results;
  }
  results.clamped = AddArray<double>(data, ClampedName, points);
  results.flags = AddArray<std::uint8_t>(data, "Curvature_Flags", points);
  data->SetActiveScalars(ClampedName);
  if (parameters.method == curvature::Method::Fit)
  {
    results.maximumDirection = AddVectors(data, "Maximum_Direction", points);
    results.minimumDirection = AddVectors(data, "Minimum_Direction", points);
  }
  if (withDescriptors)
  {
    results.shapeIndex = AddArray<double>(data, "Shape_Index", points);
    results.curvedness = AddArray<double>(data, "Curvedness", points);
    results.convexRadius = AddArray<double>(data, "Convex_Radius", points);
    results.concaveRadius = AddArray<double>(data, "Concave_Radius", points);
  }
  return results;
}

} // namespace

vtkCudaCurvature::vtkCudaCurvature()
{
  this->SetNumberOfOutputPorts(2);
}

int vtkCudaCurvature::FillInputPortInformation(int port, vtkInformation* information)
{
  this->Superclass::FillInputPortInformation(port, information);
  information->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkUnstructuredGrid");
  return 1;
}

int vtkCudaCurvature::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkDataSet* input = vtkDataSet::GetData(inputs[0]);
  vtkPolyData* output = vtkPolyData::GetData(outputs, 0);
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      Require(this->NumberOfDirectionLines >= 0, "NumberOfDirectionLines is ",
        this->NumberOfDirectionLines, ". Set it to 0 or more.");
      const curvature::Parameters parameters{ static_cast<curvature::Method>(this->Method),
        static_cast<Quantity>(this->CurvatureType), this->InvertMeanCurvature, this->Degree,
        this->NumberOfNeighbors, this->Radius, this->FeatureAngle, this->MergePoints };
      output->ShallowCopy(SurfaceOf(input));
      if (output->GetNumberOfPoints() == 0)
      {
        return;
      }
      const InputArray points(output->GetPoints()->GetData());
      const InputCells polygons(output->GetPolys());
      const InputCells strips(output->GetStrips());
      curvature::Results results = AddResults(output, parameters, this->ComputeDescriptors);
      const bool withLines = this->Method == METHOD_FIT && this->NumberOfDirectionLines > 0;
      double area = 0;
      results.area = { &area, withLines ? 1 : 0 };
      curvature::Run(
        executor, { points.View().values, polygons.View(), strips.View() }, parameters, results);
      if (withLines)
      {
        DrawDirectionLines(
          output, results, this->NumberOfDirectionLines, vtkPolyData::GetData(outputs, 1));
      }
    });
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
  os << indent << "FeatureAngle: " << this->FeatureAngle << "\n";
  os << indent << "MergePoints: " << this->MergePoints << "\n";
  os << indent << "ComputeDescriptors: " << this->ComputeDescriptors << "\n";
  os << indent << "NumberOfDirectionLines: " << this->NumberOfDirectionLines << "\n";
}
