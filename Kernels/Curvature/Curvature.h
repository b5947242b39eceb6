// The curvature of a surface mesh, or of a point cloud, at each of its points.
#pragma once

#include "Core/ArrayView.h"
#include "Core/Executor.h"
#include "Core/Vector.h"
#include "Curvature/CrestLines.h"
#include "Curvature/Settings.h"

#include <cstdint>
#include <vector>

namespace cudafilters::curvature
{

/// Cell i has the points connectivity[offsets[i]] up to connectivity[offsets[i + 1]]. Both arrays
/// hold integers.
struct Cells
{
  ArrayView offsets;
  ArrayView connectivity;

  /// If not 0, every cell has this many points and `offsets` is unused.
  int pointsPerCell = 0;

  Index Count() const
  {
    return pointsPerCell > 0 ? connectivity.Size() / pointsPerCell
                             : Max<Index>(offsets.Size() - 1, 0);
  }
};

struct Mesh
{
  ArrayView points; ///< x, y and z of each point
  Cells polygons;
  Cells strips;
  ArrayView normals{}; ///< optional, and only read for a point cloud

  bool HasPolygons() const { return polygons.Count() + strips.Count() > 0; }
};

/// Whether a run measures the mesh's points as a cloud.
inline bool IsCloud(const Mesh& mesh, const Settings& settings)
{
  return settings.method == Method::Fit && !mesh.HasPolygons() && !settings.whole.hasPolygons;
}

/// The bits of a point's flags.
enum Flag : std::uint8_t
{
  Boundary = 1,
  NonManifold = 2,
  Crease = 4,
  NoEstimate = 8,
  Undersampled = 16
};

/// Results::clamped is limited to this quantile of the magnitudes, since a few outliers would
/// otherwise stretch the colour map until a real scan shows one colour.
inline constexpr double ClampQuantile = 0.98;

/// How many of `count` magnitudes lie above ClampQuantile.
inline Index NumberAboveClamp(Index count)
{
  return static_cast<Index>((1 - ClampQuantile) * static_cast<double>(count));
}

/// The values of Results::surfaceType. From Dome on they follow the shape index, from 1 to −1.
enum class SurfaceType : std::uint8_t
{
  Flat,
  Dome,
  Ridge,
  Saddle,
  Valley,
  Cup
};

/// The moments of a surface's area, up to the second.
struct SurfaceMoments
{
  double area = 0;
  Double3 centroid;
  double rmsRadius = 0; ///< the root-mean-square distance of the surface from its centroid
};

/// How many rings of cells around a point its estimate depends on. It depends on all within
/// StencilReach too.
int StencilRings(const Settings& settings);

/// How far from a point, in world units, the settings let its estimate reach beyond StencilRings.
double StencilReach(const Settings& settings);

/// The output arrays, with a tuple for each point. An empty array is not computed. The flags and
/// the types are bytes, and all others float or double.
struct Results
{
  WritableArrayView gaussian;
  WritableArrayView mean;
  WritableArrayView maximum;
  WritableArrayView minimum;
  WritableArrayView clamped; ///< Settings::curvatureType, clamped at ± ClampQuantile
  WritableArrayView flags;

  // The principal directions are unit vectors. Only the Fit method computes them.
  WritableArrayView maximumDirection;
  WritableArrayView minimumDirection;

  WritableArrayView shapeIndex;
  WritableArrayView curvedness;
  WritableArrayView convexRadius;
  WritableArrayView concaveRadius;
  WritableArrayView pointArea;
  WritableArrayView angleDefect;
  WritableArrayView fitRadius; ///< Fit only
  WritableArrayView surfaceType;
  WritableArrayView normals; ///< Fit only: those of the fitted surface

  CrestLines* crestLines = nullptr; ///< optional, and Fit only
  double* area = nullptr;           ///< optional: the surface's
};

void Run(Executor& executor, const Mesh& mesh, const Settings& settings, const Results& results);

/// Whether any point has an estimate, by flags that lie on the host.
bool HasAnyEstimate(const ArrayView& flags);

inline constexpr const char* NoEstimateWarning =
  "No point of the mesh, or of one of its blocks, has an estimate, so its curvatures are "
  "all 0. It needs connected polygons, or for the Fit method points that cover a surface. Turn "
  "MergePoints on for separate triangles, or lower a Radius that is wider than the mesh.";

SurfaceMoments ComputeMoments(Executor& executor, const Mesh& mesh);

/// The moments of a surface from those of its pieces, by the parallel axis theorem.
SurfaceMoments CombineMoments(const std::vector<SurfaceMoments>& parts);

/// Writes, for each point, the lowest id among the points that coincide with it, directly or
/// through others. MergeTolerance in Merge.h gives the distance.
void FindCoincidentPoints(Executor& executor, const Mesh& mesh, Span<int> firstOf);

} // namespace cudafilters::curvature
