// The stages of a run, in order.
#pragma once

#include "Curvature/Adjacency.h"
#include "Curvature/Deliver.h"
#include "Curvature/Discrete.h"
#include "Curvature/Fit.h"
#include "Curvature/Merge.h"
#include "Curvature/Orient.h"
#include "Curvature/Split.h"
#include "Curvature/Triangulate.h"

namespace cudafilters::curvature
{

/// Leaves smooth sheets that are wound alike, with a single fan at each point.
template <class Exec>
void Repair(Exec& executor, Surface& surface, Defects defects, const Parameters& parameters)
{
  if (defects.boundary && parameters.mergePoints && MergeBoundaryPoints(executor, surface))
  {
    DropDegenerateTriangles(executor, surface.positions.View(), surface.pointOf);
    defects = BuildAdjacency(executor, surface);
    executor.Poll();
  }
  if (defects.misWound)
  {
    WindAlike(executor, surface);
    defects = BuildAdjacency(executor, surface);
    executor.Poll();
  }
  if (defects.nonManifold || defects.misWound || parameters.featureAngle < NoFeatureAngle)
  {
    CutEdges(executor, surface, parameters.featureAngle);
    SplitPoints(executor, surface);
  }
}

/// With its positions and triangles.
template <class Exec>
Surface LoadSurface(Exec& executor, const Mesh& mesh)
{
  Surface surface;
  surface.positions =
    std::visit([&](auto points) { return UploadPositions(executor, points); }, mesh.points);
  surface.pointOf = Triangulate(executor, mesh, surface.positions.View());
  DropDegenerateTriangles(executor, surface.positions.View(), surface.pointOf);
  return surface;
}

template <class Exec>
Extent MeasureMesh(Exec& executor, const Mesh& mesh)
{
  return MeasureExtent(executor, LoadSurface(executor, mesh).View());
}

template <class Exec>
void Compute(Exec& executor, const Mesh& mesh, const Parameters& parameters, const Results& results)
{
  constexpr int parts = 2; // of the progress: the surface, then the estimates
  executor.BeginPart(0, parts);
  Surface surface = LoadSurface(executor, mesh);
  const Index points = surface.positions.Size();
  executor.Progress(0.3);
  const Defects defects = BuildAdjacency(executor, surface);
  executor.Progress(0.7);
  if (parameters.method != Method::Vtk)
  {
    Repair(executor, surface, defects, parameters);
  }
  const double radius =
    results.convexRadius.Empty() ? 0 : WholeRadius(executor, surface.View(), parameters.whole);

  executor.BeginPart(1, parts);
  executor.Progress(0);
  const Estimates estimates = parameters.method == Method::Fit
    ? EstimateByFitting(executor, surface, parameters, results.steps)
    : Estimates{ EstimateFromOneRing(executor, surface.View(), parameters.method), {} };
  executor.Poll();
  Deliver(executor,
    Reading{ points, estimates.values.View(), estimates.directions.View(), surface.flags.View(),
      surface.mergedInto.View(), surface.firstCopy.View(), parameters },
    radius, results);
}

#if CUDAFILTERS_WITH_CUDA
extern template void Compute(CudaExecutor&, const Mesh&, const Parameters&, const Results&);
extern template Extent MeasureMesh(CudaExecutor&, const Mesh&);
#endif

} // namespace cudafilters::curvature
