// How the level-set function ψ changes at one pixel.
//
// ψ is the signed distance to the nearest front, negative inside a superpixel. A pixel joins the
// superpixel of a face neighbour and never leaves it, so each stays in one piece.
#pragma once

#include "Turbopix/Lattice.h"
#include "Turbopix/Turbopix.h"

#include <array>
#include <cmath>

namespace cudafilters::turbopix
{

inline constexpr float TimeStep = 0.5F;

/// Until a front has grown this many steps it is too small to have a useful curvature.
inline constexpr int StepsOnAffinityAlone = 19;

/// Half the width of the band in which ψ is kept, in pixels.
inline constexpr float HalfBand = 2.5F;

struct alignas(2 * sizeof(float)) Site
{
  float psi;
  int id;
};

/// ψ at a pixel and its eight neighbours. One that is masked counts as the pixel itself.
class Stencil
{
public:
  CF_HOST_DEVICE Stencil(const Lattice& lattice, Span<const Site> sites, Int3 at)
    : hx_(lattice.spacing.x)
    , hy_(lattice.spacing.y)
  {
    for (int dy = -1; dy <= 1; ++dy)
    {
      for (int dx = -1; dx <= 1; ++dx)
      {
        const Site near = sites[lattice.Near(at, dx, dy)];
        const Site site = near.id == Masked ? sites[lattice(at)] : near;
        psi_[3 * dy + dx + 4] = site.psi;
        if (site.id != Unassigned)
        {
          frontsMeet_ = frontsMeet_ || (nearbyId_ != Unassigned && nearbyId_ != site.id);
          nearbyId_ = site.id;
          touchesFace_ = touchesFace_ || dx == 0 || dy == 0;
        }
      }
    }
  }

  /// Two superpixels touch the pixel, which puts it on the skeleton of the unassigned area.
  CF_HOST_DEVICE bool FrontsMeet() const { return frontsMeet_; }

  /// The superpixel that the pixel may join.
  CF_HOST_DEVICE int Claimant() const
  {
    return touchesFace_ && !frontsMeet_ ? nearbyId_ : Unassigned;
  }

  CF_HOST_DEVICE Float3 Gradient() const
  {
    return { (At(1, 0) - At(-1, 0)) / (2 * hx_), (At(0, 1) - At(0, -1)) / (2 * hy_), 0 };
  }

  /// κ = (ψxx ψy² − 2 ψx ψy ψxy + ψyy ψx²) / |∇ψ|³, within ±1.
  CF_HOST_DEVICE float Curvature() const
  {
    constexpr float flat = 1e-6F;
    const Float3 g = Gradient();
    const float xx = (At(1, 0) - 2 * At(0, 0) + At(-1, 0)) / (hx_ * hx_);
    const float yy = (At(0, 1) - 2 * At(0, 0) + At(0, -1)) / (hy_ * hy_);
    const float xy = (At(1, 1) - At(-1, 1) - At(1, -1) + At(-1, -1)) / (4 * hx_ * hy_);
    const float cubed = Dot(g, g) * Length(g);
    return Clamp(
      (xx * g.y * g.y - 2 * g.x * g.y * xy + yy * g.x * g.x) / (cubed + flat), -1.0F, 1.0F);
  }

  /// |∇ψ| from the side that a front of this speed comes from (Godunov's scheme).
  CF_HOST_DEVICE float UpwindSlope(float speed) const
  {
    const float sign = speed > 0 ? 1.0F : -1.0F;
    const auto fall = [&](int dx, int dy)
    { return Max(Max(sign * (At(0, 0) - At(dx, dy)), sign * (At(0, 0) - At(-dx, -dy))), 0.0F); };
    return Length(Float3{ fall(1, 0) / hx_, fall(0, 1) / hy_, 0 });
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

struct Flow
{
  Domain lattice;
  Span<const float> affinity;
  float alpha;
  float beta;

  CF_HOST_DEVICE float Coarsest() const { return Max(lattice.spacing.x, lattice.spacing.y); }
  CF_HOST_DEVICE float Band() const { return HalfBand * Coarsest(); }

  /// S_I = φ (1 − α κ) − β max(0, N·∇φ), within ±1.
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

  /// ψ ← ψ − S_I S_B |∇ψ| Δt.
  CF_HOST_DEVICE Site Advance(Span<const Site> sites, Int3 at, int step) const
  {
    const Site site = sites[lattice(at)];
    if (std::abs(site.psi) >= Band())
    {
      return site;
    }
    const Stencil stencil(lattice, sites, at);
    if (site.id == Unassigned && stencil.FrontsMeet())
    {
      return site; // S_B = 0
    }
    const float speed = ImageSpeed(stencil, at, step);
    const float psi = site.psi - speed * stencil.UpwindSlope(speed) * TimeStep;
    const int id = site.id == Unassigned && psi <= 0 ? stencil.Claimant() : site.id;
    return { id == Unassigned ? Max(psi, 0.0F) : Min(psi, 0.0F), id };
  }

  /// One sweep of |∇ψ| = 1 outwards from the pixels beside a front, which keep their values. A
  /// front moves half a pixel a step at most, so one sweep a step keeps up with it.
  CF_HOST_DEVICE Site Redistance(Span<const Site> sites, Int3 at) const
  {
    const Site site = sites[lattice(at)];
    if (site.id == Masked)
    {
      return site;
    }
    const bool inside = site.id != Unassigned;
    float besideFront = Band();
    const auto nearest = [&](int dx, int dy, float spacing)
    {
      float distance = Band();
      for (const int side : { -1, 1 })
      {
        const Index neighbour = lattice.Near(at, side * dx, side * dy);
        const Site other = sites[neighbour];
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
    const float distance =
      besideFront < Band() ? Min(std::abs(site.psi), besideFront) : Min(Eikonal(a, b), Band());
    return { inside ? -distance : distance, site.id };
  }

private:
  /// The distance at a pixel whose nearer neighbours along x and y have the distances a and b.
  CF_HOST_DEVICE float Eikonal(float a, float b) const
  {
    const float hx = lattice.spacing.x;
    const float hy = lattice.spacing.y;
    const float alongOneAxis = Min(a + hx, b + hy);
    if (alongOneAxis <= Max(a, b) || Min(a, b) >= Band())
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
