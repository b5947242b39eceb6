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

void RequireFitSettings(const Parameters& parameters)
{
  const int degree = parameters.degree;
  Require(degree == 0 || (degree >= 2 && degree <= 4), "Degree is ", degree,
    ". Set it to 2, 3 or 4, or to 0 for automatic.");
  Require(parameters.radius >= 0 && std::isfinite(parameters.radius), "Radius is ",
    parameters.radius, ". Set it to a positive length, or to 0 for automatic.");
  const int fewest = TermsUpTo(Max(degree, 2)) - 1;
  const int count = parameters.neighbors;
  Require(count == 0 || parameters.radius > 0 || (count >= fewest && count < MostFitPoints),
    "NumberOfNeighbors is ", count, ". Set it between ", fewest, " and ", MostFitPoints - 1,
    " for this degree, or to 0 for automatic; for a wider fit, set Radius.");
}

} // namespace

void Run(Executor& executor, const Mesh& mesh, const Parameters& parameters, const Results& results)
{
  if (parameters.method == Method::Fit)
  {
    RequireFitSettings(parameters);
  }
  Require(parameters.method == Method::Vtk ||
      (parameters.featureAngle >= 0 && parameters.featureAngle <= NoFeatureAngle),
    "FeatureAngle is ", parameters.featureAngle, ". Set it between 0 and 180 degrees.");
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
