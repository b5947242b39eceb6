// Superpixels: small, compact, connected regions that follow an image's edges.
#pragma once

#include "Core/Executor.h"
#include "Core/Scalars.h"
#include "Core/Vector.h"

#include <cstdint>

namespace cudafilters::turbopix
{

/// A host array with x varying fastest.
struct Image
{
  ArrayView pixels;
  Int3 size;
  Double3 spacing{ 1, 1, 1 };
};

struct Parameters
{
  int count = 500;        ///< met exactly, unless the image has fewer pixels
  double compactness = 1; ///< multiplies alpha
  double smoothing = 0.7; ///< a Gaussian's sigma, in pixels of the finest spacing
  double alpha = 0.3;     ///< how much a front's curvature slows it
  double beta = 1;        ///< how much an edge that it has passed pulls it back
  int maximumIterations = 500;
};

/// Host arrays with one tuple a pixel.
struct Results
{
  Span<std::int32_t> ids;      ///< from 0, without gaps; each id is one face-connected piece
  Span<std::uint8_t> boundary; ///< 1 where a face neighbour has another id
  Span<std::int32_t> sizes;    ///< the pixels that share this one's id
  WritableScalars means;       ///< over those pixels, with the image's type and components
};

/// Grows the superpixels as level sets, and returns their number. The image must be a plane.
int Run(
  Executor& executor, const Image& image, const Parameters& parameters, const Results& results);

} // namespace cudafilters::turbopix
