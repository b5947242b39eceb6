// One moving-least-squares fit: a height field over a point's tangent plane.
#pragma once

#include "Curvature/LeastSquares.h"
#include "Curvature/Neighborhood.h"
#include "Curvature/Shape.h"

namespace cudafilters::curvature
{

/// Whitened local coordinates of a neighbourhood: u and v lie along its principal axes in the
/// tangent plane and have unit variance, and z lies along the normal. Stretched triangles then cost
/// the fit no accuracy. In a narrow strip u runs along the strip, so that the terms which its few
/// rows leave undetermined are the powers of v alone.
struct Chart
{
  Float3 u; ///< the gradient of u
  Float3 v;
  Float3 normal;
  int maxPowerOfV;

  CF_HOST_DEVICE Float3 operator()(Float3 offset) const
  {
    return { Dot(offset, u), Dot(offset, v), Dot(offset, normal) };
  }
};

template <class Weight>
CF_HOST_DEVICE Chart MakeChart(const Neighborhood& neighborhood, Float3 normal, Weight weight)
{
  const int degreeAcross = neighborhood.DegreeAcrossStrip();
  const auto secondMoments = [&](const TangentFrame& frame, bool ofBoundary)
  {
    Float3 sums;
    float total = 0;
    for (int k = 0; k < neighborhood.Count(); ++k)
    {
      const Float3 vector =
        ofBoundary ? neighborhood.BoundaryTangent(k) : neighborhood.Offsets()[k];
      const float x = Dot(vector, frame.first);
      const float y = Dot(vector, frame.second);
      const float w = weight(k);
      sums = sums + w * Float3{ x * x, x * y, y * y };
      total += w;
    }
    return 1 / total * sums;
  };
  const TangentFrame any = TangentFrame::Of(normal);
  const Float3 rough = secondMoments(any, degreeAcross > 0);
  const TangentFrame axes = any.PrincipalAxes(rough.x, rough.y, rough.z);
  // Measured along the axes, the smaller variance is not lost in the larger one's rounding.
  const Float3 variances = secondMoments(axes, false);
  constexpr float minVarianceRatio = 1e-10F; // keeps the scale across a single row finite
  const float minVariance = minVarianceRatio * (variances.x + variances.z);
  return { 1 / std::sqrt(Max(variances.x, minVariance)) * axes.first,
    1 / std::sqrt(Max(variances.z, minVariance)) * axes.second, normal,
    degreeAcross > 0 ? degreeAcross : MaxDegree };
}

struct FitResult
{
  LocalShape shape;
  float noise = 0;     ///< the residual variance of the points about the fit
  float noiseGain = 0; ///< the curvature tensor's variance divided by `noise`
};

/// Fits a sphere through the centre, for a neighbourhood that is too small for a quadric.
CF_HOST_DEVICE inline LocalShape FitSphere(
  ThreadScratch<Float3> offsets, int count, Float3 normal, float reach)
{
  float twiceDepths = 0;
  float squares = 0;
  for (int k = 0; k < count; ++k)
  {
    const Float3 offset = offsets[k];
    twiceDepths -= 2 * Dot(offset, normal);
    squares += Dot(offset, offset);
  }
  const TangentFrame frame = TangentFrame::Of(normal);
  return { twiceDepths / squares *
      (SymmetricTensor::Outer(frame.first, frame.first) +
        SymmetricTensor::Outer(frame.second, frame.second)),
    normal, reach };
}

/// Fits z − κz²/2 = p(u, v). With κ = 0 that is a plain height field; with κ near the surface's own
/// curvature it holds for spheres and cylinders exactly, however coarse the mesh is. `weight(k,
/// at)` gets a point's index and its coordinates in the chart.
template <int Degree, class Weight>
class Patch
{
public:
  CF_HOST_DEVICE Patch(const Neighborhood& neighborhood, const Chart& chart, Weight weight)
    : offsets_(neighborhood.Offsets())
    , count_(neighborhood.Count())
    , reach_(std::sqrt(neighborhood.MaxDistanceSquared()))
    , chart_(chart)
    , weight_(weight)
    , solver_(Accumulate(), UsableTerms(), chart.maxPowerOfV)
  {
  }

  /// The fit of a degree up to the patch's own. κ is 0 unless `withKappa` is set. The residual
  /// takes another pass over the points, so FitResult::noise is 0 unless `WithResidual` is set.
  template <int FitDegree, bool WithResidual = false>
  CF_HOST_DEVICE FitResult Fit(bool withKappa) const
  {
    if (count_ < TermsUpTo(2) ||
      !(solver_.HasTerm(UU) || solver_.HasTerm(UV) || solver_.HasTerm(VV)))
    {
      return EmptyIfTooLarge(
        { count_ > 3 ? FitSphere(offsets_, count_, chart_.normal, reach_) : LocalShape{} });
    }
    Coefficients<FitDegree> p = solver_.template FirstSolution<FitDegree>();
    const Coefficients<FitDegree> q = solver_.template SecondSolution<FitDegree>();
    const float kappa = withKappa ? EstimateKappa(p, q) : 0;
    CF_UNROLL
    for (int k = 0; k < TermCount<FitDegree>; ++k)
    {
      p[k] -= kappa * q[k];
    }
    return EmptyIfTooLarge({ ShapeOf(p, kappa),
      WithResidual ? ResidualVariance<FitDegree>(p, kappa) : 0, NoiseGain<FitDegree>() });
  }

private:
  static constexpr int UU = TermIndex(2, 0);
  static constexpr int UV = TermIndex(2, 1);
  static constexpr int VV = TermIndex(2, 2);

  CF_HOST_DEVICE static FitResult EmptyIfTooLarge(const FitResult& fit)
  {
    // The bound leaves room in a float for later sums of the values that are accepted.
    constexpr float largest = 1e30F;
    return DistanceSquared(fit.shape, {}) + Length(fit.shape.normal) + fit.noise + fit.noiseGain <
        largest
      ? fit
      : FitResult{};
  }

  CF_HOST_DEVICE typename LeastSquares<Degree>::Sums Accumulate()
  {
    typename LeastSquares<Degree>::Sums sums;
    for (int k = 0; k < count_; ++k)
    {
      const Float3 at = chart_(offsets_[k]);
      const float weight = weight_(k, at);
      sums.Add(at.x, at.y, weight, at.z, at.z * at.z / 2);
      weightSum_ += weight;
      squaredWeightSum_ += weight * weight;
      maxHeight_ = Max(maxHeight_, std::abs(at.z));
    }
    return sums;
  }

  /// How many terms the points can support. A degree above 2 needs more points than terms, or the
  /// polynomial would pass through them all.
  CF_HOST_DEVICE int UsableTerms() const
  {
    return count_ > TermsUpTo(4) ? TermsUpTo(4) : TermsUpTo(count_ > TermsUpTo(3) ? 3 : 2);
  }

  /// Estimates κ as the mean of the normal curvatures along u and v, weighted by the squares of the
  /// coefficients of u² and v². κ changes the fit that it comes from, so it is iterated.
  template <class Polynomial>
  CF_HOST_DEVICE float EstimateKappa(const Polynomial& p, const Polynomial& q) const
  {
    constexpr int iterations = 3;
    float kappa = 0;
    for (int i = 0; i < iterations; ++i)
    {
      const float bendU = p[UU] - kappa * q[UU];
      const float bendV = p[VV] - kappa * q[VV];
      const float squares = bendU * bendU + bendV * bendV;
      if (squares > 0)
      {
        const float mean = 2 *
          (bendU * bendU / squares * bendU * Dot(chart_.u, chart_.u) +
            bendV * bendV / squares * bendV * Dot(chart_.v, chart_.v));
        kappa = Clamp(mean, -1 / maxHeight_, 1 / maxHeight_);
      }
    }
    return kappa;
  }

  /// The shape of the level set of F = z − κz²/2 − p(u, v) at u = v = 0: F's Hessian in the
  /// tangent plane, over its gradient's length.
  template <class Polynomial>
  CF_HOST_DEVICE LocalShape ShapeOf(const Polynomial& p, float kappa) const
  {
    const float rise = std::sqrt(Max(1 - 2 * kappa * p[0], 0.0F)); // 1 − κz, where F = 0
    const Float3 gradient = rise * chart_.normal - p[1] * chart_.u - p[2] * chart_.v;
    const Float3 normal = Normalized(gradient);
    const auto tangential = [&](Float3 a) { return a - Dot(a, normal) * normal; };
    const Float3 u = tangential(chart_.u);
    const Float3 v = tangential(chart_.v);
    const Float3 z = tangential(chart_.normal);
    return { -1 / Length(gradient) *
        (2 * p[UU] * SymmetricTensor::Outer(u, u) + 2 * p[UV] * SymmetricTensor::Outer(u, v) +
          2 * p[VV] * SymmetricTensor::Outer(v, v) + kappa * SymmetricTensor::Outer(z, z)),
      normal, reach_ };
  }

  template <int FitDegree>
  CF_HOST_DEVICE float ResidualVariance(const Coefficients<FitDegree>& p, float kappa) const
  {
    float squares = 0;
    for (int k = 0; k < count_; ++k)
    {
      const Float3 at = chart_(offsets_[k]);
      const Coefficients<FitDegree> terms = Monomials<FitDegree>(at.x, at.y, 1);
      float residual = at.z - kappa * at.z * at.z / 2;
      CF_UNROLL
      for (int term = 0; term < TermCount<FitDegree>; ++term)
      {
        residual -= p[term] * terms[term];
      }
      squares += weight_(k, at) * residual * residual;
    }
    const auto points = static_cast<float>(count_);
    const auto fitted = static_cast<float>(Min(UsableTerms(), TermsUpTo(FitDegree)));
    return squares / weightSum_ * points / Max(points - fitted, 1.0F);
  }

  /// The curvature tensor's variance for each unit of variance in the heights. It assumes that
  /// every point has the mean weight, which is exact for equal weights.
  template <int FitDegree>
  CF_HOST_DEVICE float NoiseGain() const
  {
    const float uu = Dot(chart_.u, chart_.u);
    const float vv = Dot(chart_.v, chart_.v);
    return squaredWeightSum_ / weightSum_ *
      (4 * uu * uu * solver_.template InverseDiagonal<FitDegree, UU>() +
        2 * uu * vv * solver_.template InverseDiagonal<FitDegree, UV>() +
        4 * vv * vv * solver_.template InverseDiagonal<FitDegree, VV>());
  }

  ThreadScratch<Float3> offsets_;
  int count_;
  float reach_;
  Chart chart_;
  Weight weight_;
  float weightSum_ = 0;
  float squaredWeightSum_ = 0;
  float maxHeight_ = 0;
  LeastSquares<Degree> solver_; ///< declared last: Accumulate writes the three members above
};

template <int Degree, class Weight>
CF_HOST_DEVICE Patch<Degree, Weight> MakePatch(
  const Neighborhood& neighborhood, const Chart& chart, Weight weight)
{
  return { neighborhood, chart, weight };
}

/// Makes the Patch whose weights are `shareOf(k)` times a Gaussian as wide as the points' spread.
template <int Degree, class Share>
CF_HOST_DEVICE auto MakeGaussianPatch(const Neighborhood& neighborhood, Share shareOf)
{
  return MakePatch<Degree>(neighborhood,
    MakeChart(neighborhood, neighborhood.MeanNormal(), shareOf),
    [=](int k, Float3 at) { return shareOf(k) * std::exp(-(at.x * at.x + at.y * at.y) / 2); });
}

/// Fits one Patch, with weights `weight(k)` that do not depend on the chart.
template <int Degree, class Weight>
CF_HOST_DEVICE LocalShape FitWeighted(
  const Neighborhood& neighborhood, Float3 normal, bool withKappa, Weight weight)
{
  const auto patch = MakePatch<Degree>(neighborhood, MakeChart(neighborhood, normal, weight),
    [&](int k, Float3) { return weight(k); });
  return patch.template Fit<Degree>(withKappa).shape;
}

} // namespace cudafilters::curvature
