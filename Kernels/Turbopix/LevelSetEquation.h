// How the level-set function ψ changes at one pixel.
//
// ψ is the signed distance to the nearest front, negative inside a superpixel. A pixel joins the
// superpixel of a face neighbour and never leaves it, so each stays in one piece.
#pragma once

#include "Turbopix/Lattice.h"

#include <array>
#include <cmath>

namespace cudafilters::turbopix
{

inline constexpr float TimeStep = 0.5F;

/// The number of initial steps in which the speed is the affinity alone, because a front is still
/// too small to have a useful curvature.
inline constexpr int StepsOnAffinityAlone = 19;

/// Half the width of the narrow band in which ψ is maintained, in pixels of the coarser spacing.
inline constexpr float BandRadiusInPixels = 2.5F;

struct alignas(2 * sizeof(float)) LevelSetPixel
{
  float psi;
  int id; ///< the superpixel, Unassigned or Masked
};

/// The values of ψ at a pixel and its eight neighbours. A masked neighbour takes the pixel's value.
class Stencil
{
public:
  CF_HOST_DEVICE Stencil(const Lattice& lattice, Span<const LevelSetPixel> levelSet, Int3 at)
    : hx_(lattice.spacing.x)
    , hy_(lattice.spacing.y)
  {
    for (int dy = -1; dy <= 1; ++dy)
    {
      for (int dx = -1; dx <= 1; ++dx)
      {
        const LevelSetPixel near = levelSet[lattice.ClampedNeighbour(at, dx, dy)];
        const LevelSetPixel state = near.id == Masked ? levelSet[lattice(at)] : near;
        psi_[3 * dy + dx + 4] = state.psi;
        if (state.id != Unassigned)
        {
          frontsMeet_ = frontsMeet_ || (nearbyId_ != Unassigned && nearbyId_ != state.id);
          nearbyId_ = state.id;
          touchesFace_ = touchesFace_ || dx == 0 || dy == 0;
        }
      }
    }
  }

  /// Whether two superpixels touch the pixel, which puts it on the unassigned area's skeleton.
  CF_HOST_DEVICE bool FrontsMeet() const { return frontsMeet_; }

  /// The id of the only superpixel near the pixel, if it shares a face with it; else Unassigned.
  CF_HOST_DEVICE int ClaimingId() const
  {
    return touchesFace_ && !frontsMeet_ ? nearbyId_ : Unassigned;
  }

  CF_HOST_DEVICE Float3 Gradient() const
  {
    return { (At(1, 0) - At(-1, 0)) / (2 * hx_), (At(0, 1) - At(0, -1)) / (2 * hy_), 0 };
  }

  /// The curvature κ = (ψxx ψy² − 2 ψx ψy ψxy + ψyy ψx²) / |∇ψ|³, clamped to ±1.
  CF_HOST_DEVICE float Curvature() const
  {
    constexpr float epsilon = 1e-6F;
    const Float3 g = Gradient();
    const float xx = (At(1, 0) - 2 * At(0, 0) + At(-1, 0)) / (hx_ * hx_);
    const float yy = (At(0, 1) - 2 * At(0, 0) + At(0, -1)) / (hy_ * hy_);
    const float xy = (At(1, 1) - At(-1, 1) - At(1, -1) + At(-1, -1)) / (4 * hx_ * hy_);
    const float cubed = Dot(g, g) * Length(g);
    return Clamp(
      (xx * g.y * g.y - 2 * g.x * g.y * xy + yy * g.x * g.x) / (cubed + epsilon), -1.0F, 1.0F);
  }

  /// |∇ψ| from the side that a front of this speed comes from (Godunov's scheme).
  CF_HOST_DEVICE float UpwindGradientMagnitude(float speed) const
  {
    const float sign = speed > 0 ? 1.0F : -1.0F;
    const auto upwindDifference = [&](int dx, int dy)
    { return Max(Max(sign * (At(0, 0) - At(dx, dy)), sign * (At(0, 0) - At(-dx, -dy))), 0.0F); };
    return Length(Float3{ upwindDifference(1, 0) / hx_, upwindDifference(0, 1) / hy_, 0 });
  }

private:
  CF_HOST_DEVICE float At(int dx, int dy) const { return psi_[3 * dy + dx + 4]; }

  std::array<float, 9> psi_{};
  float hx_;
  float hy_;
  int nearbyId_ = Unassigned;
  bool frontsMeet_ = false;
  bool touchesFace_ = false;
};

/// The level-set equation of TurboPixels (Levinshtein and others 2009), in the paper's notation.
struct LevelSetEquation
{
  Domain lattice;
  Span<const float> affinity;
  float alpha;
  float beta;

  CF_HOST_DEVICE float MaxSpacing() const { return Max(lattice.spacing.x, lattice.spacing.y); }
  CF_HOST_DEVICE float BandRadius() const { return BandRadiusInPixels * MaxSpacing(); }

  /// The image-based speed S_I = φ (1 − α κ) − β max(0, N·∇φ), clamped to ±1. φ is the affinity, κ
  /// the front's curvature and N its outward normal.
  CF_HOST_DEVICE float ImageSpeed(const Stencil& stencil, Int3 at, int step) const
  {
    const float phi = affinity[lattice(at)];
    if (step < StepsOnAffinityAlone)
    {
      return phi;
    }
    const Float3 slope = lattice.Gradient(at, [&](Index pixel) { return affinity[pixel]; });
    const float rise = Dot(Normalized(stencil.Gradient()), slope);
    return Clamp(phi * (1 - alpha * stencil.Curvature()) - beta * Max(rise, 0.0F), -1.0F, 1.0F);
  }

  /// One time step, ψ ← ψ − S_I S_B |∇ψ| Δt. S_I is the ImageSpeed, and the boundary speed S_B is 0
  /// where two fronts meet and 1 elsewhere.
  CF_HOST_DEVICE LevelSetPixel Advance(Span<const LevelSetPixel> levelSet, Int3 at, int step) const
  {
    const LevelSetPixel state = levelSet[lattice(at)];
    if (std::abs(state.psi) >= BandRadius())
    {
      return state;
    }
    const Stencil stencil(lattice, levelSet, at);
    if (state.id == Unassigned && stencil.FrontsMeet())
    {
      return state; // S_B = 0
    }
    const float speed = ImageSpeed(stencil, at, step);
    const float psi = state.psi - speed * stencil.UpwindGradientMagnitude(speed) * TimeStep;
    const int id = state.id == Unassigned && psi <= 0 ? stencil.ClaimingId() : state.id;
    return { id == Unassigned ? Max(psi, 0.0F) : Min(psi, 0.0F), id };
  }

  /// Reinitialises ψ to a signed distance, by one sweep of |∇ψ| = 1 outwards from the pixels beside
  /// a front. A front moves at most half a pixel a step, so one sweep a step keeps up with it.
  CF_HOST_DEVICE LevelSetPixel Redistance(Span<const LevelSetPixel> levelSet, Int3 at) const
  {
    const LevelSetPixel state = levelSet[lattice(at)];
    if (state.id == Masked)
    {
      return state;
    }
    const bool inside = state.id != Unassigned;
    float besideFront = BandRadius();
    const auto nearest = [&](int dx, int dy, float spacing)
    {
      float distance = BandRadius();
      for (const int side : { -1, 1 })
      {
        const Index neighbour = lattice.ClampedNeighbour(at, side * dx, side * dy);
        const LevelSetPixel other = levelSet[neighbour];
        if (neighbour != lattice(at) && other.id != Masked)
        {
          besideFront = (other.id >= 0) != inside ? Min(besideFront, spacing) : besideFront;
          distance = Min(distance, std::abs(other.psi));
        }
      }
      return distance;
    };
    const float a = nearest(1, 0, lattice.spacing.x);
    const float b = nearest(0, 1, lattice.spacing.y);
    const float distance = besideFront < BandRadius() ? Min(std::abs(state.psi), besideFront)
                                                      : Min(SolveEikonal(a, b), BandRadius());
    return { inside ? -distance : distance, state.id };
  }

private:
  /// The distance at a pixel whose nearer neighbours along x and y have the distances a and b.
  CF_HOST_DEVICE float SolveEikonal(float a, float b) const
  {
    const float hx = lattice.spacing.x;
    const float hy = lattice.spacing.y;
    const float alongOneAxis = Min(a + hx, b + hy);
    if (alongOneAxis <= Max(a, b) || Min(a, b) >= BandRadius())
    {
      return alongOneAxis;
    }
    const float squares = hx * hx + hy * hy;
    return (a * hy * hy + b * hx * hx +
             hx * hy * std::sqrt(Max(squares - (a - b) * (a - b), 0.0F))) /
      squares;
  }
};

} // namespace cudafilters::turbopix
