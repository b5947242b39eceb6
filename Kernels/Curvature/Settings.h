// The settings of the curvature estimate.
#pragma once

#include "Core/SettingTable.h"

#include <optional>

namespace cudafilters::curvature
{

enum class Method
{
  Fit,      ///< polynomials fitted to each point's neighbourhood by moving least squares
  Discrete, ///< angle defect and dihedral angles over mixed Voronoi areas
  Vtk       ///< vtkCurvatures' formulas, with no repair and no special case at boundaries
};

enum class Quantity
{
  Gaussian,
  Mean,
  Maximum,
  Minimum
};

/// The most points that one fit uses, including its centre.
inline constexpr int MaxFitPoints = 65;

/// The feature angle, in degrees, at which no edge counts as a crease.
inline constexpr double NoFeatureAngle = 180;

/// Global values for a run that sees only one piece of a mesh. What is unset comes from the piece.
struct WholeMesh
{
  bool hasPolygons = false;        ///< a piece without any is then no point cloud
  std::optional<double> rmsRadius; ///< the surface's root-mean-square distance from its centroid
};

struct Settings
{
  Method method = Method::Fit;
  Quantity curvatureType = Quantity::Mean; ///< what Results::clamped holds
  bool insideOut = false;

  // If degree, neighbors and radius are all 0, the Fit method is automatic: see AutomaticFit.h.
  int degree = 0;    ///< 0, or 2 to 4
  int neighbors = 0; ///< 0, or at least the polynomial's number of coefficients less one
  double radius = 0; ///< the scale below which detail is ignored; it overrides `neighbors`

  double featureAngle = NoFeatureAngle; ///< in degrees; no neighbourhood crosses a sharper edge
  bool mergePoints = true;              ///< coincident boundary points count as one

  /// How far the mesh may lie from the true surface, for the automatic fit. At 0 it is estimated
  /// for the contours of masks, and taken to be nothing for other meshes.
  double tolerance = 0;

  bool autoOrient = false; ///< each closed piece is measured as if it were wound outwards
  WholeMesh whole{};

  bool IsAutomatic() const
  {
    return method == Method::Fit && degree == 0 && neighbors == 0 && radius == 0;
  }

  static const SettingTable<Settings>& Table();
};

/// Throws an Error for a bad value of a setting that the method uses.
void RequireValid(const Settings& settings);

} // namespace cudafilters::curvature
