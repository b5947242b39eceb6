// Coarser copies of an image's features, on which regions grow in few steps whatever their size.
#pragma once

#include "Core/Sum.h"
#include "Turbopix/Features.h"

#include <array>
#include <vector>

namespace cudafilters::turbopix
{

/// One resolution of an image. A pixel of it covers a block of pixels of each finer level, and is
/// valid only if all of those are. What is connected on one level is thus connected on the finer
/// ones.
struct Level
{
  Domain domain;
  Features features;
  Span<int> ids;
  double cellSize; ///< a superpixel's side, in this level's pixels
  Int3 halvings;   ///< how often each axis of the full image has been halved

  /// The pixel that covers the pixel `at` of a finer level, which has `finerHalvings`.
  CF_HOST_DEVICE Index PixelOver(Int3 at, Int3 finerHalvings = {}) const
  {
    const Int3 shift = halvings - finerHalvings;
    return domain({ at.x >> shift.x, at.y >> shift.y, at.z >> shift.z });
  }
};

/// The image is halved once if a superpixel's side has this many pixels, and then again as long as
/// it has the second number. Coarser levels would lose thin objects.
inline constexpr double MinCellSizeToHalve = 10;
inline constexpr double MinCellSizeToHalveAgain = 16;

/// A level is used only if it covers this fraction of the valid pixels, which a ragged mask may
/// prevent.
inline constexpr double MinLevelCoverage = 0.75;

/// The level above `fine`, without its arrays. Only the axes of about the finest spacing are
/// halved, so pixels become more nearly square. If no axis can be halved, the lattice is that of
/// `fine`.
inline Level CoarserLevel(const Level& fine)
{
  constexpr int minLength = 4;
  constexpr float maxSpacingRatio = 1.42F;
  Level coarse = fine;
  Lattice& lattice = coarse.domain;
  const auto finestSpacing = [&]
  {
    float finest = HUGE_VALF;
    for (int axis = 0; axis < 3; ++axis)
    {
      finest = fine.domain.size[axis] >= minLength ? Min(finest, lattice.spacing[axis]) : finest;
    }
    return finest < HUGE_VALF ? finest : 1;
  };
  const float limit = maxSpacingRatio * finestSpacing();
  for (int axis = 0; axis < 3; ++axis)
  {
    if (lattice.size[axis] >= minLength && lattice.spacing[axis] < limit)
    {
      lattice.size[axis] = DivideRoundingUp(lattice.size[axis], 2);
      lattice.spacing[axis] *= 2;
      ++coarse.halvings[axis];
    }
  }
  const float unit = finestSpacing();
  for (int axis = 0; axis < 3; ++axis)
  {
    lattice.spacing[axis] /= lattice.size[axis] > 1 ? unit : 1;
  }
  coarse.cellSize /= unit;
  return coarse;
}

/// The pixels of `fine` under the pixel `at` of the level above it. Where there are fewer than
/// 2^Dim, some are repeated.
template <int Dim>
CF_HOST_DEVICE std::array<Index, 1 << Dim> PixelsUnder(const Lattice& fine, Int3 halves, Int3 at)
{
  std::array<Index, 1 << Dim> pixels{};
  CF_UNROLL
  for (int k = 0; k < 1 << Dim; ++k)
  {
    const auto along = [&](int axis)
    { return Min((at[axis] << halves[axis]) + (k >> axis & halves[axis]), fine.size[axis] - 1); };
    pixels[k] = fine({ along(0), along(1), along(2) });
  }
  return pixels;
}

/// Gives each pixel of `coarse` the features of the one under it that is nearest their mean. The
/// mean itself would make a layer of a third colour along each edge.
template <int Dim, class Exec>
void HalveFeatures(Exec& executor, Level fine, Level coarse)
{
  ParallelFor(executor, "Halve features", coarse.domain.size,
    [=] CF_KERNEL(Int3 at)
    {
      constexpr int count = 1 << Dim;
      const auto pixels = PixelsUnder<Dim>(fine.domain, coarse.halvings - fine.halvings, at);
      std::array<float, count> squares{};
      for (int channel = 0; channel < fine.features.channels; ++channel)
      {
        float sum = 0;
        CF_UNROLL
        for (int k = 0; k < count; ++k)
        {
          sum += fine.features.Value(pixels[k], channel);
        }
        CF_UNROLL
        for (int k = 0; k < count; ++k)
        {
          const float difference = fine.features.Value(pixels[k], channel) - sum / count;
          squares[k] += difference * difference;
        }
      }
      Index nearest = pixels[0];
      float least = squares[0];
      CF_UNROLL
      for (int k = 1; k < count; ++k)
      {
        nearest = squares[k] < least ? pixels[k] : nearest;
        least = Min(least, squares[k]);
      }
      for (int channel = 0; channel < fine.features.channels; ++channel)
      {
        coarse.features(coarse.domain(at), channel) = fine.features(nearest, channel);
      }
    });
}

/// Fills `valid`, the mask of `coarse`, and returns the number of its valid pixels.
template <int Dim, class Exec>
Index HalveMask(Exec& executor, Level fine, Level coarse, Span<std::uint8_t> valid)
{
  ParallelFor(executor, "Halve mask", coarse.domain.size,
    [=] CF_KERNEL(Int3 at)
    {
      std::uint8_t all = 1;
      for (const Index pixel : PixelsUnder<Dim>(fine.domain, coarse.halvings - fine.halvings, at))
      {
        all &= fine.domain.valid[pixel];
      }
      valid[coarse.domain(at)] = all;
    });
  return static_cast<Index>(Sum<1>(executor, "Count valid", valid.Size(),
    [=] CF_KERNEL(Index pixel) -> Sums<1> { return { static_cast<double>(valid[pixel]) }; })[0]);
}

/// The levels of an image from the finest to the coarsest, and the memory of all but the finest.
struct Pyramid
{
  std::vector<Level> levels;
  std::vector<Buffer<std::uint8_t>> masks{};
  std::vector<Buffer<std::int16_t>> features{};
  std::vector<Buffer<int>> ids{};
};

template <int Dim, class Exec>
Pyramid BuildPyramid(Exec& executor, const Level& finest)
{
  Pyramid pyramid{ { finest } };
  for (Level fine = finest;
       fine.cellSize >= (pyramid.levels.size() == 1 ? MinCellSizeToHalve : MinCellSizeToHalveAgain);
       fine = pyramid.levels.back())
  {
    Level coarse = CoarserLevel(fine);
    const Index pixels = coarse.domain.Pixels();
    coarse.domain.valid = fine.domain.valid.Slice(0, pixels);
    coarse.domain.validPixels = pixels;
    if (fine.domain.IsMasked())
    {
      const Span<std::uint8_t> valid =
        pyramid.masks.emplace_back(executor.template Allocate<std::uint8_t>(pixels)).View();
      coarse.domain.valid = valid;
      coarse.domain.validPixels = HalveMask<Dim>(executor, fine, coarse, valid);
    }
    if (pixels == fine.domain.Pixels() ||
      coarse.domain.ValidFraction() < MinLevelCoverage * finest.domain.ValidFraction())
    {
      break;
    }
    coarse.ids = pyramid.ids.emplace_back(executor.template Allocate<int>(pixels)).View();
    pyramid.features.push_back(
      executor.template Allocate<std::int16_t>(pixels * fine.features.channels));
    coarse.features.values = pyramid.features.back().View();
    HalveFeatures<Dim>(executor, fine, coarse);
    pyramid.levels.push_back(coarse);
  }
  return pyramid;
}

/// Gives each valid pixel of `fine` the id of the pixel over it, or Unassigned if that has none.
template <class Exec>
void Prolong(Exec& executor, Level coarse, Level fine)
{
  ParallelFor(executor, "Prolong", fine.domain.size,
    [=] CF_KERNEL(Int3 at)
    {
      const Index pixel = fine.domain(at);
      const int id = coarse.ids[coarse.PixelOver(at, fine.halvings)];
      fine.ids[pixel] = id == Masked && fine.domain.valid[pixel] ? Unassigned : id;
    });
}

} // namespace cudafilters::turbopix
