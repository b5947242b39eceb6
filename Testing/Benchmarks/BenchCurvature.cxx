#include "Measure.h"

#include "Core/Error.h"
#include "Core/Vector.h"

#include <vtkCudaCurvature.h>

#include <vtkAppendFilter.h>
#include <vtkCellArray.h>
#include <vtkCurvatures.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPCACurvatureEstimation.h>
#include <vtkSphereSource.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <tuple>

namespace cudafilters::bench
{

namespace
{

Measurement MeasureStock(vtkPolyData* mesh, int runs)
{
  vtkNew<vtkCurvatures> stock;
  stock->SetInputData(mesh);
  stock->SetCurvatureTypeToMaximum();
  vtkObject::GlobalWarningDisplayOff(); // a warning for each point would slow vtkCurvatures
  const Measurement measurement = MeasureUpdate(runs, stock);
  vtkObject::GlobalWarningDisplayOn();
  return measurement;
}

void MeasureSphere(int resolution, int runs, int peerRuns)
{
  vtkNew<vtkSphereSource> sphere;
  sphere->SetThetaResolution(resolution);
  sphere->SetPhiResolution(resolution);
  sphere->Update();
  vtkPolyData* mesh = sphere->GetOutput();

  const Measurement peer = MeasureStock(mesh, peerRuns);

  PrintHeading(Text("Curvature of a sphere of ", mesh->GetNumberOfPolys(), " triangles"));
  for (const auto& [name, method, degree] : { std::tuple("VTK", vtkCudaCurvature::METHOD_VTK, 0),
         std::tuple("Discrete", vtkCudaCurvature::METHOD_DISCRETE, 0),
         std::tuple("Fit, degree 2, 18 neighbours", vtkCudaCurvature::METHOD_FIT, 2),
         std::tuple("Fit, automatic", vtkCudaCurvature::METHOD_FIT, 0) })
  {
    vtkNew<vtkCudaCurvature> filter;
    filter->SetInputData(mesh);
    filter->SetMethod(method);
    filter->SetDegree(degree);
    filter->SetCurvatureTypeToMaximum();
    PrintRow(name, MeasureUpdate(runs, filter, filter->GetRunReport()), "vtkCurvatures", peer);
  }
}

/// The contour of a mask of a gyroid, a sponge like the inside of a bone.
vtkSmartPointer<vtkPolyData> ContourOfSponge(int size)
{
  constexpr double wavenumber = 0.1;
  vtkNew<vtkImageData> mask;
  mask->SetDimensions(size, size, size);
  mask->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
  auto* voxels = static_cast<unsigned char*>(mask->GetScalarPointer());
  const Int3 grid{ size, size, size };
  for (Index i = 0; i < Count(grid); ++i)
  {
    const auto [x, y, z] = wavenumber * UnravelIndex(grid, i).As<double>();
    voxels[i] =
      std::sin(x) * std::cos(y) + std::sin(y) * std::cos(z) + std::sin(z) * std::cos(x) > 0;
  }
  vtkNew<vtkFlyingEdges3D> contour;
  contour->SetInputData(mask);
  contour->SetValue(0, 0.5);
  contour->ComputeNormalsOff();
  contour->ComputeScalarsOff();
  contour->Update();
  return contour->GetOutput();
}

/// The same triangles, where corner c has the point `newIdOf(c, id)` in place of `id`.
template <class NewIdOf>
vtkSmartPointer<vtkPolyData> Renumbered(vtkPolyData* mesh, vtkIdType points, NewIdOf newIdOf)
{
  auto copy = vtkSmartPointer<vtkPolyData>::New();
  copy->DeepCopy(mesh);
  copy->GetPoints()->SetNumberOfPoints(points);
  vtkDataArray* ids = copy->GetPolys()->GetConnectivityArray();
  for (vtkIdType corner = 0; corner < ids->GetNumberOfTuples(); ++corner)
  {
    const auto id = static_cast<vtkIdType>(ids->GetTuple1(corner));
    copy->GetPoints()->SetPoint(newIdOf(corner, id), mesh->GetPoint(id));
    ids->SetTuple1(corner, static_cast<double>(newIdOf(corner, id)));
  }
  return copy;
}

void CurvatureOfMask(int shrink)
{
  constexpr int runs = 11;
  const auto mesh = ContourOfSponge(280 / shrink); // about 3.3 million triangles
  const vtkIdType points = mesh->GetNumberOfPoints();
  const Measurement stock = MeasureStock(mesh, 1);
  const auto measure = [&](vtkDataSet* input, int directionLines = 0, bool hasCrests = false)
  {
    vtkNew<vtkCudaCurvature> filter;
    filter->SetInputData(input);
    filter->SetNumberOfDirectionLines(directionLines);
    filter->SetComputeCrestLines(hasCrests);
    return MeasureUpdate(runs, filter, filter->GetRunReport());
  };
  const auto printRow = [&](const char* work, const Measurement& ours)
  { PrintRow(work, ours, "vtkCurvatures", stock); };
  PrintHeading(Text("Curvature of a mask's contour of ", mesh->GetNumberOfPolys(), " triangles"));
  printRow("by default", measure(mesh));

  std::vector<vtkIdType> shuffled(points);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(1)); // NOLINT(cert-msc*)
  printRow("its points shuffled",
    measure(Renumbered(mesh, points, [&](vtkIdType, vtkIdType id) { return shuffled[id]; })));
  printRow("as a soup",
    measure(Renumbered(
      mesh, 3 * mesh->GetNumberOfPolys(), [](vtkIdType corner, vtkIdType) { return corner; })));
  vtkNew<vtkAppendFilter> asGrid;
  asGrid->SetInputData(mesh);
  asGrid->Update();
  printRow("as an unstructured grid", measure(asGrid->GetOutput()));
  printRow("with 5,000 direction lines", measure(mesh, 5000));
  printRow("with crest lines", measure(mesh, 0, true));

  vtkNew<vtkPolyData> cloud;
  cloud->SetPoints(mesh->GetPoints());
  vtkNew<vtkPCACurvatureEstimation> pca;
  pca->SetInputData(cloud);
  PrintRow(Text("its ", points, " points as a cloud"), measure(cloud), "vtkPCACurvatureEstimation",
    MeasureUpdate(1, pca));
}

void Curvature(int shrink)
{
  MeasureSphere(738 / shrink, 21, 5); // 1,086,336 triangles
}

void CurvatureAtScale(int shrink)
{
  MeasureSphere(2332 / shrink, 7, 1); // about 10.9 million triangles
}

const bool HasCurvature = Register("curvature", Curvature);
const bool HasCurvatureOfMask = Register("curvature-mask", CurvatureOfMask);
const bool HasCurvatureAtScale = Register("curvature-large", CurvatureAtScale);

} // namespace
} // namespace cudafilters::bench
