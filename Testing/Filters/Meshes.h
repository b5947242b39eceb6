// Meshes whose curvature is known.
#pragma once

#include <vtkCellArray.h>
#include <vtkLinearSubdivisionFilter.h>
#include <vtkMath.h>
#include <vtkNew.h>
#include <vtkPlatonicSolidSource.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <random>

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

inline constexpr double TubeRadius = 0.4;

/// A torus of radii 1 and TubeRadius. Its points may be jittered within the surface by a share of a
/// cell, and then its cells are cut along their shorter diagonals.
inline vtkSmartPointer<vtkPolyData> Torus(int around, int across, double jitter = 0)
{
  std::mt19937 random(1);
  std::uniform_real_distribution<double> shift(-1, 1);
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (int i = 0; i < around; ++i)
  {
    for (int j = 0; j < across; ++j)
    {
      const double u = 2 * vtkMath::Pi() * (i + jitter * shift(random)) / around;
      const double v = 2 * vtkMath::Pi() * (j + jitter * shift(random)) / across;
      const double radius = 1 + TubeRadius * std::cos(v);
      points->InsertNextPoint(radius * std::cos(u), radius * std::sin(u), TubeRadius * std::sin(v));
    }
  }
  auto mesh = vtkSmartPointer<vtkPolyData>::New();
  mesh->SetPoints(points);
  mesh->SetPolys(vtkNew<vtkCellArray>());
  const auto id = [=](int i, int j) { return vtkIdType{ i % around } * across + j % across; };
  const auto length = [&](vtkIdType a, vtkIdType b)
  { return vtkMath::Distance2BetweenPoints(PointOf(mesh, a).data(), PointOf(mesh, b).data()); };
  for (int i = 0; i < around; ++i)
  {
    for (int j = 0; j < across; ++j)
    {
      std::array q{ id(i, j), id(i + 1, j), id(i + 1, j + 1), id(i, j + 1) };
      if (jitter > 0 && length(q[1], q[3]) < length(q[0], q[2]))
      {
        std::rotate(q.begin(), q.begin() + 1, q.end());
      }
      mesh->GetPolys()->InsertNextCell({ q[0], q[1], q[2] });
      mesh->GetPolys()->InsertNextCell({ q[0], q[2], q[3] });
    }
  }
  return mesh;
}

/// The same cells, each with points of its own.
inline vtkSmartPointer<vtkPolyData> Soup(vtkPolyData* mesh)
{
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> cells;
  vtkNew<vtkIdList> ids;
  points->SetDataTypeToDouble();
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfPolys(); ++cell)
  {
    mesh->GetPolys()->GetCellAtId(cell, ids);
    for (vtkIdType& id : *ids)
    {
      id = points->InsertNextPoint(mesh->GetPoint(id));
    }
    cells->InsertNextCell(ids);
  }
  auto soup = vtkSmartPointer<vtkPolyData>::New();
  soup->SetPoints(points);
  soup->SetPolys(cells);
  return soup;
}

} // namespace cudafilters::test
