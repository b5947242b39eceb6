#include "vtkCudaCurvature.h"

#include "Private/Arrays.h"
#include "Private/RunGuarded.h"

#include "Curvature/Curvature.h"

#include <vtkCellArray.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <array>

vtkStandardNewMacro(vtkCudaCurvature);

namespace
{

using namespace cudafilters;
using curvature::Quantity;

/// By Quantity.
constexpr std::array<const char*, 4> QuantityNames{ "Gauss_Curvature", "Mean_Curvature",
  "Maximum_Curvature", "Minimum_Curvature" };
constexpr const char* ClampedName = "Clamped_Curvature";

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

curvature::Results AddResults(vtkPolyData* output, const curvature::Parameters& parameters)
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
    return isWanted
      ? AddArray<double>(data, QuantityNames[static_cast<std::size_t>(quantity)], points)
      : Span<double>();
  };
  curvature::Results results{ add(Quantity::Gaussian), add(Quantity::Mean), add(Quantity::Maximum),
    add(Quantity::Minimum), {}, {} };
  if (!asVtk)
  {
    results.clamped = AddArray<double>(data, ClampedName, points);
    results.flags = AddArray<std::uint8_t>(data, "Curvature_Flags", points);
  }
  data->SetActiveScalars(asVtk ? QuantityNames[static_cast<std::size_t>(shown)] : ClampedName);
  return results;
}

} // namespace

int vtkCudaCurvature::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkPolyData* input = vtkPolyData::GetData(inputs[0]);
  vtkPolyData* output = vtkPolyData::GetData(outputs);
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      const curvature::Parameters parameters{ static_cast<curvature::Method>(this->Method),
        static_cast<Quantity>(this->CurvatureType), this->InvertMeanCurvature };
      const InputArray points(input->GetPoints()->GetData());
      const InputCells polygons(input->GetPolys());
      const InputCells strips(input->GetStrips());
      output->ShallowCopy(input);
      curvature::Run(executor, { points.View().values, polygons.View(), strips.View() }, parameters,
        AddResults(output, parameters));
    });
}

void vtkCudaCurvature::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "CurvatureType: " << this->CurvatureType << "\n";
  os << indent << "InvertMeanCurvature: " << this->InvertMeanCurvature << "\n";
}
