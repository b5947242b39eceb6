// One moving-least-squares fit: a height field over a point's tangent plane.
#pragma once

#include "Core/Span.h"
#include "Curvature/LeastSquares.h"
#include "Curvature/Neighborhood.h"
#include "Curvature/Shape.h"

namespace cudafilters::curvature
{

/// Coordinates in which a neighbourhood is round: u and v lie along its principal axes in the
/// tangent plane and have unit variance, and z lies along the normal. Stretched triangles then
/// cost the fit no accuracy. In a narrow strip u runs along the strip, so that the terms which its
/// few rows leave open are the powers of v alone.
struct Chart
{
  Float3 u; ///< the gradient of u
  Float3 v;
  Float3 normal;
  int highestPowerOfV;

  CF_HOST_DEVICE Float3 operator()(Float3 offset) const
  {
    return { Dot(offset, u), Dot(offset, v), Dot(offset, normal) };
  }
};

template <class Weight>
CF_HOST_DEVICE Chart MakeChart(const Neighborhood& around, Float3 normal, Weight weight)
{
  const int powerAcross = around.PowerAcrossStrip();
  const auto secondMoments = [&](const Tangents& frame, bool ofRim)
  {
    Float3 sums;
    float total = 0;
    for (int k = 0; k < around.Count(); ++k)
    {
      const Float3 vector = ofRim ? around.RimDirection(k) : around.Offsets()[k];
      const float x = Dot(vector, frame.first);
      const float y = Dot(vector, frame.second);
      const float w = weight(k);
      sums = sums + w * Float3{ x * x, x * y, y * y };
      total += w;
    }
    return 1 / total * sums;
  };
  const Tangents any = Tangents::Of(normal);
  const Float3 rough = secondMoments(any, powerAcross > 0);
  const Tangents axes = any.Principal(rough.x, rough.y, rough.z);
  // Measured along the axes, the smaller variance is not lost in the larger one's rounding.
  const Float3 variances = secondMoments(axes, false);
  constexpr float leastShare = 1e-10F; // keeps the scale across a single row finite
  const float least = leastShare * (variances.x + variances.z);
  return { 1 / std::sqrt(Max(variances.x, least)) * axes.first,
    1 / std::sqrt(Max(variances.z, least)) * axes.second, normal,
    powerAcross > 0 ? powerAcross : HighestDegree };
}

struct Fitted
{
  Shape shape;
  float noise = 0; ///< the variance of the points about the fit
  float gain = 0;  ///< the tensor's variance for each unit of that
};

/// The sphere through the centre that fits best: for a neighbourhood too small for a quadric.
CF_HOST_DEVICE inline Shape FitSphere(Span<const Float3> offsets, Float3 normal)
{
  float sags = 0;
  float squares = 0;
  for (const Float3 offset : offsets)
  {
    sags -= 2 * Dot(offset, normal);
    squares += Dot(offset, offset);
  }
  const Tangents frame = Tangents::Of(normal);
  return { sags / squares *
      (Tensor::Outer(frame.first, frame.first) + Tensor::Outer(frame.second, frame.second)),
    normal };
}

/// Fits z − κz²/2 = p(u, v). With κ = 0 that is a plain height field; with κ near the surface's own
/// curvature it holds for spheres and cylinders exactly, however coarse the mesh is.
/// `weight(k, at)` gets a point's number and its place in the chart.
template <int Degree, class Weight>
class Patch
{
public:
  CF_HOST_DEVICE Patch(Span<const Float3> offsets, const Chart& chart, Weight weight)
    : offsets_(offsets)
    , chart_(chart)
    , weight_(weight)
    , solver_(Accumulate(), UsableTerms(), chart.highestPowerOfV)
  {
  }

  /// The fit of a degree up to the patch's own. `curved` chooses κ, which is otherwise 0.
  template <int Lower>
  CF_HOST_DEVICE Fitted Fit(bool curved) const
  {
    if (offsets_.Size() < TermsUpTo(2) ||
      !(solver_.Keeps(UU) || solver_.Keeps(UV) || solver_.Keeps(VV)))
    {
      return Checked({ offsets_.Size() > 3 ? FitSphere(offsets_, chart_.normal) : Shape{} });
    }
    Coefficients<Lower> p = solver_.template First<Lower>();
    const Coefficients<Lower> q = solver_.template Second<Lower>();
    const float kappa = curved ? Bowl(p, q) : 0;
    CF_UNROLL
    for (int k = 0; k < TermCount<Lower>; ++k)
    {
      p[k] -= kappa * q[k];
    }
    return Checked({ ShapeOf(p, kappa), Noise<Lower>(p, kappa), Gain<Lower>() });
  }

private:
  static constexpr int UU = TermAt(2, 0);
  static constexpr int UV = TermAt(2, 1);
  static constexpr int VV = TermAt(2, 2);

  CF_HOST_DEVICE static Fitted Checked(const Fitted& fit)
  {
    // The bound leaves room to square and add what passes it.
    constexpr float largest = 1e30F;
    return DistanceSquared(fit.shape, {}) + Length(fit.shape.normal) + fit.noise + fit.gain <
        largest
      ? fit
      : Fitted{};
  }

  CF_HOST_DEVICE typename LeastSquares<Degree>::Sums Accumulate()
  {
    typename LeastSquares<Degree>::Sums sums;
    for (int k = 0; k < offsets_.Size(); ++k)
    {
      const Float3 at = chart_(offsets_[k]);
      const float weight = weight_(k, at);
      sums.Add(at.x, at.y, weight, at.z, at.z * at.z / 2);
      weights_ += weight;
      squaredWeights_ += weight * weight;
      deepest_ = Max(deepest_, std::abs(at.z));
    }
    return sums;
  }

  /// A degree above 2 needs more points than terms, or it would pass through them all.
  CF_HOST_DEVICE int UsableTerms() const
  {
    return offsets_.Size() > TermsUpTo(4) ? TermsUpTo(4)
                                          : TermsUpTo(offsets_.Size() > TermsUpTo(3) ? 3 : 2);
  }

  /// κ: the mean of the normal curvatures along u and v, weighted by their squared sag. It depends
  /// on the fit that it changes, so it is iterated.
  template <class Polynomial>
  CF_HOST_DEVICE float Bowl(const Polynomial& p, const Polynomial& q) const
  {
    constexpr int iterations = 3;
    float kappa = 0;
    for (int i = 0; i < iterations; ++i)
    {
      const float sagU = p[UU] - kappa * q[UU];
      const float sagV = p[VV] - kappa * q[VV];
      const float squares = sagU * sagU + sagV * sagV;
      if (squares > 0)
      {
        const float mean = 2 *
          (sagU * sagU / squares * sagU * Dot(chart_.u, chart_.u) +
            sagV * sagV / squares * sagV * Dot(chart_.v, chart_.v));
        kappa = Clamp(mean, -1 / deepest_, 1 / deepest_);
      }
    }
    return kappa;
  }

  /// The shape of the level set of F = z − κz²/2 − p(u, v) at u = v = 0: F's Hessian in the
  /// tangent plane, over its gradient's length.
  template <class Polynomial>
  CF_HOST_DEVICE Shape ShapeOf(const Polynomial& p, float kappa) const
  {
    const float rise = std::sqrt(Max(1 - 2 * kappa * p[0], 0.0F)); // 1 − κz, where F = 0
    const Float3 gradient = rise * chart_.normal - p[1] * chart_.u - p[2] * chart_.v;
    const Float3 normal = Normalized(gradient);
    const auto tangential = [&](Float3 a) { return a - Dot(a, normal) * normal; };
    const Float3 u = tangential(chart_.u);
    const Float3 v = tangential(chart_.v);
    const Float3 z = tangential(chart_.normal);
    return { -1 / Length(gradient) *
        (2 * p[UU] * Tensor::Outer(u, u) + 2 * p[UV] * Tensor::Outer(u, v) +
          2 * p[VV] * Tensor::Outer(v, v) + kappa * Tensor::Outer(z, z)),
      normal };
  }

  template <int Lower>
  CF_HOST_DEVICE float Noise(const Coefficients<Lower>& p, float kappa) const
  {
    float squares = 0;
    for (int k = 0; k < offsets_.Size(); ++k)
    {
      const Float3 at = chart_(offsets_[k]);
      const Coefficients<Lower> terms = Monomials<Lower>(at.x, at.y, 1);
      float residual = at.z - kappa * at.z * at.z / 2;
      CF_UNROLL
      for (int term = 0; term < TermCount<Lower>; ++term)
      {
        residual -= p[term] * terms[term];
      }
      squares += weight_(k, at) * residual * residual;
    }
    const auto points = static_cast<float>(offsets_.Size());
    const auto fitted = static_cast<float>(Min(UsableTerms(), TermsUpTo(Lower)));
    return squares / weights_ * points / Max(points - fitted, 1.0F);
  }

  /// Takes every point to have the mean weight, which is exact for equal weights.
  template <int Lower>
  CF_HOST_DEVICE float Gain() const
  {
    const float uu = Dot(chart_.u, chart_.u);
    const float vv = Dot(chart_.v, chart_.v);
    return squaredWeights_ / weights_ *
      (4 * uu * uu * solver_.template InverseAt<Lower, UU>() +
        2 * uu * vv * solver_.template InverseAt<Lower, UV>() +
        4 * vv * vv * solver_.template InverseAt<Lower, VV>());
  }

  Span<const Float3> offsets_;
  Chart chart_;
  Weight weight_;
  float weights_ = 0;
  float squaredWeights_ = 0;
  float deepest_ = 0;
  LeastSquares<Degree> solver_; ///< last, since making it fills in the three above
};

template <int Degree, class Weight>
CF_HOST_DEVICE Patch<Degree, Weight> MakePatch(
  Span<const Float3> offsets, const Chart& chart, Weight weight)
{
  return { offsets, chart, weight };
}

/// One fit under weights that do not depend on the chart.
template <int Degree, class Weight>
CF_HOST_DEVICE Shape FitWeighted(
  const Neighborhood& around, Float3 normal, bool curved, Weight weight)
{
  const auto patch = MakePatch<Degree>(
    around.Offsets(), MakeChart(around, normal, weight), [&](int k, Float3) { return weight(k); });
  return patch.template Fit<Degree>(curved).shape;
}

} // namespace cudafilters::curvature
