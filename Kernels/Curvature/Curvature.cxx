#include "Curvature/Curvature.h"

#include "Curvature/Pipeline.h"

#include <limits>

namespace cudafilters::curvature
{
namespace
{

/// Points and corners are numbered in 32 bits, and an entry of a cell can add three corners.
constexpr Index MaxPoints = std::numeric_limits<int>::max() - 1;
constexpr Index MaxCellEntries = MaxPoints / 3;
constexpr Index MaxEdges = MaxPoints / 2; // each is in the adjacency lists of both its ends
constexpr Index MaxCloudPoints = MaxPoints / MaxNeighbors;

/// The peak memory for each point, with its results, in bytes.
constexpr double BytesForFit = 450;
constexpr double BytesForOneRing = 300;
constexpr double BytesForMoments = 100;

/// Checks that the mesh fits 32-bit ids, and calls `work` with the backend unless the mesh is
/// empty.
template <class Work>
void RunOnBackend(Executor& executor, const Mesh& mesh, double bytesPerPoint, Work work)
{
  const Index points = mesh.points.Size() / 3;
  const Index entries = mesh.polygons.connectivity.Size() + mesh.strips.connectivity.Size();
  const Index cells = mesh.polygons.Count() + mesh.strips.Count();
  Require(points <= MaxPoints && entries <= MaxCellEntries, "The mesh has ", points,
    " points and its cells list ", entries, "; the limits are ", MaxPoints, " and ", MaxCellEntries,
    ". Split or decimate the mesh.");
  // A cell of n points is cut into n − 2 triangles, with 2n − 3 edges.
  const Index edges = 2 * entries - 3 * cells;
  Require(edges <= MaxEdges, "The mesh's cells have ", edges, " edges as triangles; the limit is ",
    MaxEdges, ". Split or decimate the mesh.");
  // A closed mesh has two triangles for each point.
  const double bytes = bytesPerPoint * static_cast<double>(Max(points, (entries - 2 * cells) / 2));
  if (points > 0)
  {
    DispatchWithMemoryEstimate(executor, bytes, work);
  }
}

} // namespace

void Run(Executor& executor, const Mesh& mesh, const Settings& settings, const Results& results)
{
  RequireValid(settings);
  const bool isCloud = IsCloud(mesh, settings);
  const Index points = mesh.points.Size() / 3;
  Require(!isCloud || points <= MaxCloudPoints, "The cloud has ", points, " points; the limit is ",
    MaxCloudPoints, ". Split or decimate it.");
  Require(!isCloud || mesh.normals.Empty() || mesh.normals.Size() == mesh.points.Size(),
    "The normals have ", mesh.normals.Size(), " numbers for ", points,
    " points. Give each point three, or remove the normals.");
  // A batch of fits keeps the ids of its neighbourhoods too.
  const double batchShare = Min(MaxFitBatch / static_cast<double>(Max<Index>(points, 1)), 1.0);
  const double bytesPerPoint = settings.method == Method::Fit
    ? BytesForFit + batchShare * sizeof(int) * MaxFitPoints
    : BytesForOneRing;
  const auto compute = [&](const Settings& chosen, const Results& wanted)
  {
    RunOnBackend(executor, mesh, bytesPerPoint,
      [&](auto& backend) { Compute(backend, mesh, chosen, wanted); });
  };
  if (!results.crestLines || settings.featureAngle == NoFeatureAngle)
  {
    compute(settings, results);
    return;
  }
  // Creases are the sharpest crests, so the lines are traced on the surface without its cuts.
  Results arrays = results;
  Results lines;
  std::swap(arrays.crestLines, lines.crestLines);
  Settings uncut = settings;
  uncut.featureAngle = NoFeatureAngle;
  compute(settings, arrays);
  compute(uncut, lines);
}

bool HasAnyEstimate(const ArrayView& flags)
{
  const ArrayWindow window(flags);
  for (Index i = 0; i < flags.Size(); ++i)
  {
    if ((std::get<const std::uint8_t*>(flags.data)[window.OffsetOf(i)] & NoEstimate) == 0)
    {
      return true;
    }
  }
  return false;
}

SurfaceMoments ComputeMoments(Executor& executor, const Mesh& mesh)
{
  SurfaceMoments moments;
  RunOnBackend(executor, mesh, BytesForMoments,
    [&](auto& backend) { moments = MomentsOfMesh(backend, mesh); });
  return moments;
}

SurfaceMoments CombineMoments(const std::vector<SurfaceMoments>& parts)
{
  SurfaceMoments whole;
  for (const SurfaceMoments& part : parts)
  {
    whole.area += part.area;
  }
  for (const SurfaceMoments& part : parts)
  {
    whole.centroid = whole.centroid + (part.area > 0 ? part.area / whole.area : 0) * part.centroid;
  }
  double squares = 0;
  for (const SurfaceMoments& part : parts)
  {
    const Double3 offset = part.centroid - whole.centroid;
    squares += part.area * (part.rmsRadius * part.rmsRadius + Dot(offset, offset));
  }
  whole.rmsRadius = whole.area > 0 ? std::sqrt(squares / whole.area) : 0;
  return whole;
}

void FindCoincidentPoints(Executor& executor, const Mesh& mesh, Span<int> firstOf)
{
  RunOnBackend(executor, mesh, BytesForMoments,
    [&](auto& backend) { MatchMeshPoints(backend, mesh, firstOf); });
}

int StencilRings(const Settings& settings)
{
  constexpr int ringsOfWidestFit = 8;
  constexpr int ringsOfTwoTiers = 24; // the third, on wide terraces, makes do with these
  if (settings.method != Method::Fit)
  {
    return settings.method == Method::Vtk ? 1 : 1 + BoundaryPasses + DiscreteRetries;
  }
  return settings.IsAutomatic() ? ringsOfTwoTiers : ringsOfWidestFit;
}

double StencilReach(const Settings& settings)
{
  constexpr double reachPerTolerance = 30; // see TiersFor
  if (settings.method != Method::Fit)
  {
    return 0;
  }
  return settings.IsAutomatic() ? reachPerTolerance * settings.tolerance : settings.radius;
}

} // namespace cudafilters::curvature
