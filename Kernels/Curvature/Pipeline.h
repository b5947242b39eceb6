// The stages of a run, in order.
#pragma once

#include "Curvature/Cloud.h"
#include "Curvature/Crests.h"
#include "Curvature/Fit.h"
#include "Curvature/Repair.h"
#include "Curvature/Support.h"
#include "Curvature/WriteResults.h"

namespace cudafilters::curvature
{

/// Loads a mesh as a Surface that has positions and triangles, but no adjacency yet.
template <class Exec>
Surface LoadSurface(Exec& executor, const Mesh& mesh)
{
  Surface surface;
  surface.positions = LoadPositions(executor, mesh.points);
  Triangles triangles = Triangulate(executor, mesh, surface.positions.View());
  surface.pointOf = std::move(triangles.pointOf);
  surface.hasCutPolygons = triangles.hasCutPolygons;
  DropDegenerateTriangles(executor, surface.positions.View(), surface.pointOf);
  return surface;
}

template <class Exec>
SurfaceMoments MomentsOfMesh(Exec& executor, const Mesh& mesh)
{
  return MomentsOfSurface(executor, LoadSurface(executor, mesh).View());
}

template <class Exec>
void MatchMeshPoints(Exec& executor, const Mesh& mesh, Span<int> firstOf)
{
  const Surface surface = LoadSurface(executor, mesh);
  const Matches matches =
    MatchPoints(executor, { surface.View(), false }, MergeTolerance(executor, surface.View()));
  CopyToHost(executor, { Download(matches.firstOf.View(), firstOf) });
}

/// What the estimates are made from.
struct Geometry
{
  Surface surface;
  Graph graph;               ///< empty for the VTK method
  SurfaceMoments moments;    ///< if the settings or the results need them
  Buffer<PointShare> shares; ///< if the results need them
};

inline bool NeedsMoments(const Settings& settings, const Results& results)
{
  return results.area ||
    (!settings.whole.rmsRadius &&
      ((settings.method == Method::Fit && settings.radius > 0) || !results.convexRadius.Empty() ||
        !results.concaveRadius.Empty() || !results.surfaceType.Empty()));
}

inline bool NeedsShares(const Results& results)
{
  return !results.pointArea.Empty() || !results.angleDefect.Empty();
}

template <class Exec>
Geometry PrepareMesh(
  Exec& executor, const Mesh& mesh, const Settings& settings, const Results& results)
{
  Geometry geometry{ LoadSurface(executor, mesh) };
  Surface& surface = geometry.surface;
  executor.Progress().Report(0.3);
  Defects defects = BuildAdjacency(executor, surface);
  executor.Progress().Report(0.7);
  const bool repairs = settings.method != Method::Vtk;
  if (repairs)
  {
    defects = MergeDuplicates(executor, mesh, surface, defects, settings.mergePoints);
    ReorderIfScattered(executor, surface);
    defects = Orient(executor, surface, defects, settings.autoOrient);
  }
  if (NeedsMoments(settings, results))
  {
    geometry.moments = MomentsOfSurface(executor, surface.View());
  }
  if (NeedsShares(results))
  {
    geometry.shares = SharesOfSurface(executor, surface.View());
  }
  if (repairs)
  {
    SplitIntoSheets(executor, surface, defects, settings.featureAngle);
    geometry.graph = BuildGraph(executor, surface, TypicalEdgeLength(executor, surface.View()));
  }
  if (settings.method == Method::Fit && !results.crestLines)
  {
    surface.pointOf = {}; // freed, to lower the peak memory
    surface.cornersAt = {};
    surface.twins = {};
  }
  return geometry;
}

template <class Exec>
Geometry PrepareCloud(
  Exec& executor, const Mesh& mesh, const Settings& settings, const Results& results)
{
  Geometry geometry;
  geometry.surface.positions = LoadPositions(executor, mesh.points);
  geometry.graph = BuildCloudGraph(executor, geometry.surface, mesh.normals);
  if (NeedsMoments(settings, results))
  {
    geometry.moments = MomentsOfCloud(executor, geometry.graph, geometry.surface.flags.View());
  }
  return geometry;
}

template <class Exec>
void Compute(Exec& executor, const Mesh& mesh, const Settings& settings, const Results& results)
{
  constexpr int parts = 2; // progress is reported for the geometry, then for the estimates
  executor.Progress().BeginPart(0, parts);
  const bool isCloud = IsCloud(mesh, settings);
  Geometry geometry = isCloud ? PrepareCloud(executor, mesh, settings, results)
                              : PrepareMesh(executor, mesh, settings, results);
  const Graph& graph = geometry.graph;
  const SurfaceView surface = geometry.surface.View();
  const double rmsRadius = settings.whole.rmsRadius.value_or(geometry.moments.rmsRadius);

  executor.Progress().BeginPart(1, parts);
  executor.Progress().Report(0);
  Estimates estimates;
  if (settings.method == Method::Fit)
  {
    Buffer<LocalShape> shapes = FitShapes(executor, graph, settings, rmsRadius);
    estimates = EstimatesOfShapes(executor, shapes.View(), graph.unitLength);
    if (results.crestLines && !isCloud)
    {
      *results.crestLines =
        TraceCrestLines(executor, surface, graph, std::move(shapes), settings.insideOut);
    }
  }
  else
  {
    estimates.values = EstimateFromOneRing(executor, surface, settings.method);
  }
  if (settings.method != Method::Vtk)
  {
    CheckSupport(
      executor, graph, estimates.values, settings.method == Method::Discrete ? DiscreteRetries : 0);
  }
  if (isCloud && NeedsShares(results))
  {
    geometry.shares =
      SharesOfCloud(executor, graph.areas.View(), graph.unitLength, estimates.values.View());
  }
  executor.Progress().Poll();
  WriteResults(executor,
    EstimateLookup{ mesh.points.Size() / 3, estimates.values.View(), estimates.directions.View(),
      geometry.shares.View(), surface.flags, geometry.surface.mergedInto.View(),
      geometry.surface.firstInput.View(), geometry.surface.firstCopy.View(), graph.unitLength,
      settings },
    rmsRadius, results);
  if (results.area)
  {
    *results.area = geometry.moments.area;
  }
}

#if CUDAFILTERS_WITH_CUDA
extern template void Compute(CudaExecutor&, const Mesh&, const Settings&, const Results&);
extern template SurfaceMoments MomentsOfMesh(CudaExecutor&, const Mesh&);
extern template void MatchMeshPoints(CudaExecutor&, const Mesh&, Span<int>);
#endif

} // namespace cudafilters::curvature
