// Meshes whose curvature is known.
#pragma once

#include <vtkCellArray.h>
#include <vtkLinearSubdivisionFilter.h>
#include <vtkMath.h>
#include <vtkNew.h>
#include <vtkPlatonicSolidSource.h>
#include <vtkPolyData.h>

#include <array>
#include <cmath>
#include <functional>

namespace cudafilters::test
{

using Point = std::array<double, 3>;

inline Point PointOf(vtkDataSet* data, vtkIdType id)
{
  Point point{};
  data->GetPoint(id, point.data());
  return point;
}

/// A copy of a mesh whose points are moved, and stored as doubles.
inline vtkSmartPointer<vtkPolyData> Moved(
  vtkPolyData* mesh, const std::function<Point(Point)>& move)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    points->InsertNextPoint(move(PointOf(mesh, id)).data());
  }
  auto moved = vtkSmartPointer<vtkPolyData>::New();
  moved->CopyStructure(mesh);
  moved->SetPoints(points);
  return moved;
}

inline vtkSmartPointer<vtkPolyData> Icosphere(double radius, int subdivisions)
{
  const auto project = [=](Point p)
  {
    vtkMath::MultiplyScalar(p.data(), radius / vtkMath::Norm(p.data()));
    return p;
  };
  vtkNew<vtkPlatonicSolidSource> icosahedron;
  icosahedron->SetSolidTypeToIcosahedron();
  icosahedron->Update();
  // Which way VTK winds it depends on the version. A mirror image is wound the other way.
  vtkPolyData* solid = icosahedron->GetOutput();
  const vtkIdType* face = solid->GetCell(0)->GetPointIds()->GetPointer(0);
  const double mirror = std::copysign(1.0,
    vtkMath::Determinant3x3(PointOf(solid, face[0]).data(), PointOf(solid, face[1]).data(),
      PointOf(solid, face[2]).data()));
  vtkSmartPointer<vtkPolyData> mesh = Moved(solid,
    [&](Point p) {
      return project({ mirror * p[0], p[1], p[2] });
    });
  for (int level = 0; level < subdivisions; ++level)
  {
    vtkNew<vtkLinearSubdivisionFilter> subdivide;
    subdivide->SetInputData(mesh);
    subdivide->Update();
    mesh = Moved(subdivide->GetOutput(), project);
  }
  return mesh;
}

/// Quads over size² points, with u and v from −1 to 1. For (u, v, height) the normals point up.
inline vtkSmartPointer<vtkPolyData> Patch(
  int size, const std::function<Point(double, double)>& place)
{
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> quads;
  points->SetDataTypeToDouble();
  for (vtkIdType j = 0; j < size; ++j)
  {
    for (vtkIdType i = 0; i < size; ++i)
    {
      const auto at = [=](vtkIdType k) { return 2 * static_cast<double>(k) / (size - 1) - 1; };
      const vtkIdType id = points->InsertNextPoint(place(at(i), at(j)).data());
      if (i + 1 < size && j + 1 < size)
      {
        quads->InsertNextCell({ id, id + 1, id + 1 + size, id + size });
      }
    }
  }
  auto mesh = vtkSmartPointer<vtkPolyData>::New();
  mesh->SetPoints(points);
  mesh->SetPolys(quads);
  return mesh;
}

} // namespace cudafilters::test
