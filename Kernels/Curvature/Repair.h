// Turns the triangles that a caller gives into sheets that the methods can measure.
#pragma once

#include "Curvature/Adjacency.h"
#include "Curvature/DuplicateFaces.h"
#include "Curvature/Merge.h"
#include "Curvature/Orient.h"
#include "Curvature/Split.h"

namespace cudafilters::curvature
{

/// Drops duplicate faces and, with `mergesPoints`, welds seams. Returns the defects that are left.
template <class Exec>
Defects MergeDuplicates(
  Exec& executor, const Mesh& mesh, Surface& surface, Defects defects, bool mergesPoints)
{
  const auto rebuild = [&]
  {
    defects = BuildAdjacency(executor, surface);
    executor.Progress().Poll();
  };
  const auto dropDuplicates = [&]
  {
    if ((defects.nonManifold || defects.twoTriangleFan) &&
      DropDuplicateFaces(executor, mesh, surface))
    {
      rebuild();
    }
  };
  const auto merge = [&](bool onlyBoundary)
  {
    const bool hasMerged = MergePoints(executor, surface, onlyBoundary);
    if (hasMerged)
    {
      DropDegenerateTriangles(executor, surface.positions.View(), surface.pointOf);
      rebuild();
      dropDuplicates();
    }
    return hasMerged;
  };
  dropDuplicates(); // first, since a duplicate face hides the boundary
  if (defects.boundary && mergesPoints && merge(true) && HasFolds(executor, surface.View()))
  {
    merge(false); // two copies of a sheet were joined at their boundary, and become one
  }
  return defects;
}

/// Winds each piece consistently and, with `outwards`, each closed one outwards. Returns the
/// defects that are left.
template <class Exec>
Defects Orient(Exec& executor, Surface& surface, Defects defects, bool outwards)
{
  if (defects.misWound)
  {
    OrientConsistently(executor, surface);
    defects = BuildAdjacency(executor, surface);
    executor.Progress().Poll();
  }
  return outwards && OrientOutwards(executor, surface) ? BuildAdjacency(executor, surface)
                                                       : defects;
}

/// Cuts a surface into sheets without creases, with a single fan at each point.
template <class Exec>
void SplitIntoSheets(Exec& executor, Surface& surface, Defects defects, double featureAngle)
{
  if (defects.nonManifold || defects.misWound || featureAngle < NoFeatureAngle)
  {
    CutEdges(executor, surface, featureAngle);
    SplitPoints(executor, surface);
  }
}

} // namespace cudafilters::curvature
