// The curvature of a surface mesh at each of its points.
#pragma once

#include "Core/Executor.h"
#include "Core/Scalars.h"

#include <cstdint>
#include <variant>

namespace cudafilters::curvature
{

using Ids = std::variant<Span<const std::int32_t>, Span<const std::int64_t>>;

/// Cell i has the points connectivity[offsets[i]] up to connectivity[offsets[i + 1]].
struct Cells
{
  Ids offsets;
  Ids connectivity;
};

struct Mesh
{
  Scalars points; ///< x, y and z of each point
  Cells polygons;
  Cells strips;
};

enum class Method
{
  Discrete, ///< angle defect and dihedral angles over mixed Voronoi areas
  Vtk       ///< vtkCurvatures' formulas, rim and all
};

enum class Quantity
{
  Gaussian,
  Mean,
  Maximum,
  Minimum
};

/// The bits of a point's flags.
enum Flag : std::uint8_t
{
  Boundary = 1,
  NonManifold = 2,
  NoEstimate = 8
};

struct Parameters
{
  Method method = Method::Discrete;
  Quantity shown = Quantity::Mean; ///< what Results::clamped holds
  bool insideOut = false;
};

/// One value a point. An empty span is not computed.
struct Results
{
  Span<double> gaussian;
  Span<double> mean;
  Span<double> maximum;
  Span<double> minimum;
  Span<double> clamped; ///< the shown quantity, within ± the 98th percentile of its magnitude
  Span<std::uint8_t> flags;
};

/// The mesh and the results are host arrays.
void Run(
  Executor& executor, const Mesh& mesh, const Parameters& parameters, const Results& results);

} // namespace cudafilters::curvature
