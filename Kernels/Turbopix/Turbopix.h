// Superpixels: small, compact, connected regions that follow an image's edges.
#pragma once

#include "Core/Executor.h"
#include "Core/Scalars.h"
#include "Core/Vector.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace cudafilters::turbopix
{

/// The id of a pixel that is hidden, background or NaN.
inline constexpr int Masked = -1;

/// Host arrays with x varying fastest. Pixel (i, j, k) is centred at first + axes · (i, j, k).
struct Image
{
  ArrayView pixels;
  Int3 size;
  Matrix3<double> axes{};
  Double3 first{};
  Span<const std::uint8_t> hidden{}; ///< not 0 where a pixel is masked; may be empty
};

enum class Method
{
  Refined,
  LevelSet
};

struct Parameters
{
  int count = 500;
  Method method = Method::Refined;
  double compactness = 1;
  /// A Gaussian's sigma, in pixels of the finest spacing; by default chosen from the noise.
  std::optional<double> smoothing{};
  /// Pixels with no component above this are masked.
  std::optional<double> background{};
  double alpha = 0.3; ///< how much a level set's curvature slows it
  double beta = 1;    ///< how much an edge that it has passed pulls it back
  int maximumIterations = 500;
};

/// Host arrays for the borders between ids: lines in a plane, quadrilaterals in a volume.
struct Outlines
{
  Span<Double3> points;
  Span<int> offsets; ///< where each cell starts in `corners`, and then their number
  Span<int> corners;
};

/// Host arrays with one tuple a pixel.
struct Results
{
  Span<std::int32_t> ids;      ///< from 0, without gaps; each id is one face-connected piece
  Span<std::uint8_t> boundary; ///< 1 where a face neighbour has another id; 0 if masked
  Span<std::int32_t> sizes;    ///< the pixels that share this one's id; 0 if masked
  WritableScalars means;       ///< over those pixels; the pixel's own value if masked

  /// Provides the arrays once their sizes are known. Without it, no outlines are traced.
  std::function<Outlines(Index points, Index cells, int cornersPerCell)> makeOutlines{};
};

/// Over one superpixel's finite values of one component; NaN if it has none.
struct Moments
{
  double mean;
  double deviation;
};

/// What was measured over the superpixels, in the order of their ids.
struct Table
{
  std::vector<int> sizes;
  std::vector<Double3> centroids;
  std::vector<Moments> moments; ///< one for each component
};

/// Returns the number of superpixels, and fills the table if there is one.
int Run(Executor& executor, const Image& image, const Parameters& parameters,
  const Results& results, Table* table = nullptr);

/// How many pixels Run would not mask.
Index CountKept(const Image& image, const Parameters& parameters);

} // namespace cudafilters::turbopix
