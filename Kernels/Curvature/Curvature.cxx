#include "Curvature/Curvature.h"

#include "Curvature/Pipeline.h"

#include <limits>

namespace cudafilters::curvature
{
namespace
{

/// Points and corners are numbered in 32 bits, and an entry of a cell can add three corners.
constexpr Index MostPoints = std::numeric_limits<int>::max() - 1;
constexpr Index MostCellEntries = MostPoints / 3;

template <class AnySpan>
Index SizeOf(const AnySpan& values)
{
  return std::visit([](auto span) { return span.Size(); }, values);
}

} // namespace

void Run(Executor& executor, const Mesh& mesh, const Parameters& parameters, const Results& results)
{
  const Index points = SizeOf(mesh.points) / 3;
  const Index entries = SizeOf(mesh.polygons.connectivity) + SizeOf(mesh.strips.connectivity);
  Require(points <= MostPoints && entries <= MostCellEntries, "The mesh has ", points,
    " points and its cells list ", entries, "; the limits are ", MostPoints, " and ",
    MostCellEntries, ". Split or decimate the mesh.");
  if (points > 0)
  {
    Dispatch(executor, [&](auto& backend) { Compute(backend, mesh, parameters, results); });
  }
}

} // namespace cudafilters::curvature
