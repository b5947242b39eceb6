#include "Measure.h"

#include "Core/Error.h"

#include <vtkCudaCurvature.h>

#include <vtkCurvatures.h>
#include <vtkNew.h>
#include <vtkSphereSource.h>

namespace cudafilters::bench
{

void Curvature(int shrink)
{
  constexpr int resolution = 738; // 1,086,336 triangles
  vtkNew<vtkSphereSource> sphere;
  sphere->SetThetaResolution(resolution / shrink);
  sphere->SetPhiResolution(resolution / shrink);
  sphere->Update();
  vtkPolyData* mesh = sphere->GetOutput();

  vtkNew<vtkCurvatures> stock;
  stock->SetInputData(mesh);
  stock->SetCurvatureTypeToMaximum();
  vtkObject::GlobalWarningDisplayOff(); // printing a warning a point would slow it down
  const Measurement peer = MeasureUpdate(5, stock);
  vtkObject::GlobalWarningDisplayOn();

  PrintHeading(Text("Curvature of a sphere of ", mesh->GetNumberOfPolys(), " triangles"));
  for (const auto& [name, method] : { std::pair("VTK", vtkCudaCurvature::METHOD_VTK),
         std::pair("Discrete", vtkCudaCurvature::METHOD_DISCRETE) })
  {
    vtkNew<vtkCudaCurvature> filter;
    filter->SetInputData(mesh);
    filter->SetMethod(method);
    filter->SetCurvatureTypeToMaximum();
    PrintRow(name, MeasureUpdate(21, filter, filter->GetRunReport()), "vtkCurvatures", peer);
  }
}

} // namespace cudafilters::bench
