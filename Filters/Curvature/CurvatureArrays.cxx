#include "CurvatureArrays.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <array>
#include <utility>

namespace cudafilters
{
namespace
{

using curvature::Quantity;

constexpr const char* ClampedName = "Clamped_Curvature";
constexpr const char* NormalsName = "Normals";
constexpr const char* FlagsName = "Curvature_Flags";

const char* NameOf(Quantity quantity)
{
  constexpr std::array names{ "Gauss_Curvature", "Mean_Curvature", "Maximum_Curvature",
    "Minimum_Curvature" };
  return names[static_cast<std::size_t>(quantity)];
}

WritableArrayView AddVectors(vtkPointData* data, const char* name, Index points)
{
  return { AddArray<float>(data, name, points, 3), 3 };
}

} // namespace

InputMesh::Cells::Cells(vtkCellArray* cells)
  : offsets(cells->GetOffsetsArray())
  , connectivity(cells->GetConnectivityArray())
{
}

curvature::Cells InputMesh::Cells::View() const
{
  return { offsets.View(), connectivity.View() };
}

InputMesh::InputMesh(vtkPolyData* surface)
  : points_(surface->GetPoints()->GetData())
  , polygons_(surface->GetPolys())
  , strips_(surface->GetStrips())
{
  if (vtkDataArray* normals = NormalsOfCloud(surface))
  {
    normals_.emplace(normals, surface->GetNumberOfPoints());
  }
}

curvature::Mesh InputMesh::View() const
{
  return { points_.View(), polygons_.View(), strips_.View(),
    normals_ ? normals_->View() : ArrayView() };
}

bool HasPolygons(vtkPolyData* surface)
{
  return surface->GetNumberOfPolys() + surface->GetNumberOfStrips() > 0;
}

vtkDataArray* NormalsOfCloud(vtkPolyData* surface)
{
  vtkPointData* data = surface->GetPointData();
  vtkDataArray* normals = data->GetNormals() ? data->GetNormals() : data->GetArray(NormalsName);
  return normals && normals->GetNumberOfComponents() == 3 && !HasPolygons(surface) ? normals
                                                                                   : nullptr;
}

curvature::Results AddCurvatureArrays(vtkPolyData* output, const CurvatureSettings& settings)
{
  vtkPointData* data = output->GetPointData();
  const Index points = output->GetNumberOfPoints();
  const Quantity curvatureType = settings.curvatureType;
  const bool asVtk = settings.method == curvature::Method::Vtk;
  const auto add = [&](Quantity quantity)
  {
    // vtkCurvatures adds the chosen type, and with a principal curvature also Gaussian and mean.
    const bool isWanted = !asVtk || quantity == curvatureType ||
      (quantity <= Quantity::Mean && curvatureType > Quantity::Mean);
    return isWanted ? AddArray<double>(data, NameOf(quantity), points) : Span<double>();
  };
  curvature::Results results;
  results.gaussian = add(Quantity::Gaussian);
  results.mean = add(Quantity::Mean);
  results.maximum = add(Quantity::Maximum);
  results.minimum = add(Quantity::Minimum);
  if (asVtk)
  {
    data->SetActiveScalars(NameOf(curvatureType));
    return results;
  }
  results.clamped = AddArray<double>(data, ClampedName, points);
  results.flags = AddArray<std::uint8_t>(data, FlagsName, points);
  data->SetActiveScalars(ClampedName);
  if (settings.method == curvature::Method::Fit)
  {
    results.maximumDirection = AddVectors(data, "Maximum_Direction", points);
    results.minimumDirection = AddVectors(data, "Minimum_Direction", points);
  }
  if (settings.withNormals)
  {
    results.normals = AddVectors(data, NormalsName, points);
    data->SetActiveNormals(NormalsName);
  }
  if (settings.withDescriptors)
  {
    results.shapeIndex = AddArray<double>(data, "Shape_Index", points);
    results.curvedness = AddArray<double>(data, "Curvedness", points);
    results.convexRadius = AddArray<double>(data, "Convex_Radius", points);
    results.concaveRadius = AddArray<double>(data, "Concave_Radius", points);
    results.pointArea = AddArray<double>(data, "Point_Area", points);
    results.angleDefect = AddArray<double>(data, "Angle_Defect", points);
    results.surfaceType = AddArray<std::uint8_t>(data, "Surface_Type", points);
    if (settings.method == curvature::Method::Fit)
    {
      results.fitRadius = AddArray<double>(data, "Fit_Radius", points);
    }
  }
  return results;
}

bool HasAnyEstimate(vtkPolyData* output, curvature::Method method)
{
  if (method == curvature::Method::Vtk || output->GetNumberOfPoints() == 0)
  {
    return HasPolygons(output);
  }
  return curvature::HasAnyEstimate(InputArray(output->GetPointData()->GetArray(FlagsName)).View());
}

Span<double> ArrayOf(const curvature::Results& results, Quantity quantity)
{
  const std::array arrays{ results.gaussian, results.mean, results.maximum, results.minimum };
  return arrays[static_cast<std::size_t>(quantity)].Values<double>();
}

std::vector<Span<char>> BytesOf(const curvature::Results& results)
{
  std::vector<Span<char>> all;
  for (const WritableArrayView& array :
    { results.gaussian, results.mean, results.maximum, results.minimum, results.clamped,
      results.flags, results.maximumDirection, results.minimumDirection, results.shapeIndex,
      results.curvedness, results.convexRadius, results.concaveRadius, results.pointArea,
      results.angleDefect, results.fitRadius, results.surfaceType, results.normals })
  {
    if (!array.Empty())
    {
      all.emplace_back(
        std::visit([](auto* first) { return reinterpret_cast<char*>(first); }, array.data),
        array.Size() * static_cast<Index>(array.ValueBytes()));
    }
  }
  return all;
}

void CopyEstimates(const curvature::Results& from, const std::vector<vtkIdType>& ids,
  std::vector<std::uint8_t>& isUnclaimed, const curvature::Results& to)
{
  const Index count = SpanOf(ids).Size();
  const std::vector<Span<char>> sources = BytesOf(from);
  const std::vector<Span<char>> targets = BytesOf(to);
  for (std::size_t array = 0; array < targets.size(); ++array)
  {
    const Index tupleBytes = targets[array].Size() / count;
    for (Index point = 0; point < count; ++point)
    {
      std::copy_n(
        &sources[array][ids[point] * tupleBytes], tupleBytes, &targets[array][point * tupleBytes]);
    }
  }
  for (Index point = 0; point < to.pointArea.Size(); ++point)
  {
    if (std::exchange(isUnclaimed[ids[point]], 0) == 0)
    {
      to.pointArea.Values<double>()[point] = 0;
      to.angleDefect.Values<double>()[point] = 0;
    }
  }
}

} // namespace cudafilters
