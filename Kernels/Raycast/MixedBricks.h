// The bricks that Mixing.h casts together. Each kind has these members:
//
//   int BatchSize                              the number of steps that are looked at together
//   struct Lookahead                           what Look keeps for AddStep
//   unsigned Look(ray, lookahead)              sets bit k unless the ray's step from k to k + 1 is
//                                              sure to be transparent
//   void AddStep(ray, step, lookahead, k, …)   adds the part `step` of step k to a Mixture
#pragma once

#include "Raycast/LabelSampling.h"
#include "Raycast/Pass.h"

namespace cudafilters::raycast
{

/// Sums up the materials that fill one step. Their optical depths add up, and each one's colour
/// counts by its share of the sum.
class Mixture
{
public:
  /// `color` has the straight opacity of one whole step, and fills `length` steps.
  CF_INLINE CF_HOST_DEVICE void Add(Color color, float length)
  {
    sum_ = AddScaled(sum_, length * DepthOf(color), { color.r, color.g, color.b, 1 });
  }

  /// A slice's colour counts by its opacity. By its depth, an opaque one would hide all others.
  CF_INLINE CF_HOST_DEVICE void AddSlice(Color color)
  {
    sum_ = AddScaled(sum_, color.a, { color.r, color.g, color.b, 1 });
    unweightedDepth_ += DepthOf(color) - color.a;
  }

  CF_INLINE CF_HOST_DEVICE void CompositeUnder(Compositing::State& state, Interval step) const
  {
    if (sum_.a > 0)
    {
      const float opacity = 1 - std::exp2(-sum_.a - unweightedDepth_);
      Compositing::CompositeUnder(state, AddScaled({}, FastDivide(opacity, sum_.a), sum_), step);
    }
  }

private:
  /// The optical depth of one step, to the base 2.
  CF_INLINE CF_HOST_DEVICE static float DepthOf(Color color)
  {
    constexpr float leastTransmittance = 1e-30F;
    return -FastLog2(Max(1 - color.a, leastTransmittance));
  }

  Color sum_;                 ///< the colours times their weights, and in `a` those weights
  float unweightedDepth_ = 0; ///< by how much the optical depth exceeds the weights
};

struct MixedBrickView : BrickView
{
  LinearMap toOwnDepth; ///< from s to the depth beyond this layer's ray origins, in its steps

  CF_HOST_DEVICE bool HasLabels() const { return frame.channelMode == ChannelMode::Labels; }

  /// Whether the brick covers what else lies in the same step, and does not mix with it.
  CF_HOST_DEVICE bool IsOverlay() const { return HasLabels() && frame.blend == Blend::Slice; }
};

/// Implements Look for a layer of values or of labels under Composite.
template <class Sampler>
CF_INLINE CF_KERNEL unsigned StepsThatMayShow(const Frame& frame,
  const CompositeIntegrator<Sampler, SamplingCase::General>& integrator, const Ray& ray)
{
  if (frame.channelMode != ChannelMode::Labels)
  {
    return integrator.StepsThatMayShow(frame, ray, 0);
  }
  float samples[Sampler::BatchSize];
  integrator.samplers.channels[0].SampleAlong(ray.voxelOrigin, ray.voxelDirection, 0.5F, samples);
  return LabelsThatMayShow(frame, samples);
}

/// A brick of any layer that is no projection.
template <class Sampler>
struct GeneralBrick : MixedBrickView
{
  static constexpr int BatchSize = Sampler::BatchSize;

  struct Lookahead
  {
  };

  CompositeIntegrator<Sampler, SamplingCase::General> integrator;

  void Bind(const BrickTextures<Sampler>& brick) { integrator.Bind(brick); }

  CF_INLINE CF_KERNEL unsigned Look(const Ray& ray, Lookahead& /*lookahead*/) const
  {
    return frame.blend == Blend::Composite ? StepsThatMayShow(frame, integrator, ray)
                                           : (1U << BatchSize) - 1;
  }

  CF_INLINE CF_KERNEL void AddStep(const Ray& ray, Interval step, const Lookahead& /*lookahead*/,
    int /*k*/, Mixture& mixture) const
  {
    if (HasLabels())
    {
      const Sampler& sampler = integrator.samplers.channels[0];
      const float t = Middle(step);
      mixture.Add(LabelColorAt(frame, sampler, ray, t, sampler(ray.At(t))), LengthOf(frame, step));
      return;
    }
    Compositing::State own;
    if (frame.blend == Blend::IsoSurface)
    {
      CompositeIsoSurfaces(integrator, frame, ray, step, own);
    }
    else
    {
      own.sum = integrator.ColorOf(frame, ray, step);
    }
    if (const Color sum = own.sum; sum.a > 0)
    {
      const float inverse = 1 / sum.a;
      const Color straight{ inverse * sum.r, inverse * sum.g, inverse * sum.b, sum.a };
      frame.blend == Blend::Slice ? mixture.AddSlice(straight) : mixture.Add(straight, 1);
    }
  }
};

/// A brick of labels, or one that FastCompositeIntegrator could draw. A partial step takes the
/// sample of the whole one.
template <class Sampler>
struct PlainBrick : MixedBrickView
{
  static constexpr int BatchSize = Sampler::BatchSize;

  struct Lookahead
  {
    float samples[BatchSize];
  };

  Sampler sampler;

  void Bind(const BrickTextures<Sampler>& brick) { sampler = brick.channels[0]; }

  CF_INLINE CF_KERNEL unsigned Look(const Ray& ray, Lookahead& lookahead) const
  {
    sampler.SampleAlong(ray.voxelOrigin, ray.voxelDirection, 0.5F, lookahead.samples);
    if (HasLabels())
    {
      return LabelsThatMayShow(frame, lookahead.samples);
    }
    unsigned steps = 0;
    CF_UNROLL
    for (int k = 0; k < BatchSize; ++k)
    {
      steps |= frame.classifiers[0](lookahead.samples[k]).a > 0 ? 1U << k : 0;
    }
    return steps;
  }

  CF_INLINE CF_KERNEL void AddStep(
    const Ray& ray, Interval step, const Lookahead& lookahead, int k, Mixture& mixture) const
  {
    float sample = 0;
    CF_UNROLL
    for (int i = 0; i < BatchSize; ++i) // an index would move the samples out of the registers
    {
      sample = i == k ? lookahead.samples[i] : sample;
    }
    const Classifier& classifier = frame.classifiers[0];
    const float t = Middle(step);
    Color color =
      HasLabels() ? LabelColorAt(frame, sampler, ray, t, sample) : classifier.colors(sample);
    if (!HasLabels() && classifier.NeedsGradient())
    {
      color =
        ApplyShading(frame, classifier, color, GradientOf(sampler, frame.rays, ray.At(t)), ray, t);
    }
    mixture.Add(color, step.to - step.from);
  }
};

} // namespace cudafilters::raycast
