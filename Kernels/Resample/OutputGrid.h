// The grid that the settings ask for, and where its samples lie in the input.
#pragma once

#include "Core/PointGrid.h"
#include "Resample/Mapping.h"
#include "Resample/Settings.h"

#include <array>
#include <optional>

namespace cudafilters::resample
{

/// A 4 × 4 matrix, stored by rows.
using Matrix4 = std::array<double, 16>;

inline constexpr const char* NoOverlapWarning =
  "The output's grid does not overlap the input's visible part, so it holds only FillValue. Check "
  "the origins and "
  "the Transform.";

/// The output's geometry, and the mappings from its points and its cells into the input.
struct OutputGrid
{
  PointGrid grid;
  bool isReference = false; ///< whether `grid` is the reference's, unchanged
  Mapping points;
  Mapping cells;
  Matrix3<double> transform; ///< the linear part of the map from the output's world to the input's
  Matrix3<double> worldToIndex; ///< from a step in the output's world to one in the input's indices
};

/// A box whose edges run along the orthonormal `axes`. Its corners are in those coordinates.
struct OrientedBox
{
  Matrix3<double> axes;
  Double3 low;
  Double3 high;
};

struct Affine
{
  Matrix3<double> linear;
  Double3 shift;
};

/// Splits a transform into its linear part and translation, or returns nothing for the identity.
/// Throws an Error for a matrix that is not affine, or not finite.
std::optional<Affine> AffineOf(const std::optional<Matrix4>& transform);

/// What a resized axis keeps exactly, where a whole number of samples cannot keep everything.
enum class Exact
{
  Alignment, ///< what Settings::alignment names
  Bounds,    ///< the first and the last point; the spacing is adjusted
  Spacing    ///< the spacing that is asked for; under Alignment::Faces, the centre stays in place
};

/// Plans the output's grid. `source` and `reference` must be valid and not empty. `matrix` takes
/// the output's world coordinates to the input's. Throws an Error for bad settings.
OutputGrid PlanGrid(const Settings& settings, const PointGrid& source,
  const std::optional<PointGrid>& reference, const std::optional<Matrix4>& matrix,
  Exact exact = Exact::Alignment);

/// The most samples that ResizeMethod::Isotropic gives a mesh.
inline constexpr Index IsotropicBudget = Index{ 1 } << 24;

/// Whether PlanGridOver needs the size of the mesh's cells.
inline bool NeedsCellSize(const Settings& settings)
{
  return settings.method == ResizeMethod::Isotropic ||
    settings.method == ResizeMethod::MagnificationFactors;
}

/// Plans the output's grid for a mesh with these bounds and this typical cell size. Only `grid` and
/// `isReference` are of use in the result.
OutputGrid PlanGridOver(const Settings& settings, const OrientedBox& bounds, double cellSize,
  const std::optional<PointGrid>& reference);

} // namespace cudafilters::resample
