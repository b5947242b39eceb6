// Finds the label at a point, and lights its border. LabelCode.h says what the texture holds.
#pragma once

#include "Raycast/Compositing.h"
#include "Raycast/LabelCode.h"

namespace cudafilters::raycast
{

/// A voxel that lies this deep gives its label to all the points that are nearest to it.
inline constexpr float SureLabelDepth = 1;

CF_HOST_DEVICE inline LabelCode CodeOf(const Frame& frame, float sample)
{
  return { static_cast<unsigned>(std::rint(sample * frame.codesPerSample)) };
}

CF_HOST_DEVICE inline Color ColorOfLabel(const Frame& frame, unsigned index)
{
  return frame.classifiers[0].colors.entries[index];
}

/// The eight voxels around a point.
class LabelCell
{
public:
  /// A label's depth at the point, and the gradient of that depth in voxel coordinates.
  struct Border
  {
    float depth;
    Float3 gradient;
  };

  /// `sampler` must take the nearest voxel.
  template <class Sampler>
  CF_INLINE CF_KERNEL LabelCell(const Frame& frame, const Sampler& sampler, Float3 at)
  {
    const Float3 low{ std::floor(at.x), std::floor(at.y), std::floor(at.z) };
    fraction_ = at - low;
    CF_UNROLL
    for (int i = 0; i < Corners; ++i)
    {
      codes_[i] = CodeOf(frame, sampler(low + SideOf(i).As<float>()));
    }
  }

  /// The index of the label with the greatest interpolated depth. Each voxel keeps some room for
  /// its own label, so smoothing removes nothing.
  CF_INLINE CF_HOST_DEVICE unsigned Winner() const
  {
    constexpr float leastVote = 0.125F;
    float votes[Corners];
    CF_UNROLL
    for (int i = 0; i < Corners; ++i)
    {
      const Float3 weights = WeightsOf(i);
      votes[i] = weights.x * weights.y * weights.z * Max(std::abs(codes_[i].Depth()), leastVote);
    }
    unsigned winner = 0;
    float most = -1;
    CF_UNROLL
    for (int i = 0; i < Corners; ++i)
    {
      float total = 0; // it is complete at a label's first corner
      CF_UNROLL
      for (int k = i; k < Corners; ++k)
      {
        total += codes_[k].LabelIndex() == codes_[i].LabelIndex() ? votes[k] : 0;
      }
      winner = total > most ? codes_[i].LabelIndex() : winner;
      most = Max(most, total);
    }
    return winner;
  }

  /// Another label's voxel is taken to lie as far outside this label as it lies inside its own.
  CF_INLINE CF_HOST_DEVICE Border BorderOf(unsigned index) const
  {
    Border border{ 0, {} };
    CF_UNROLL
    for (int i = 0; i < Corners; ++i)
    {
      const float depth = codes_[i].LabelIndex() == index ? codes_[i].Depth() : -codes_[i].Depth();
      const Float3 w = WeightsOf(i);
      const Float3 slope = (2 * SideOf(i) - Int3{ 1, 1, 1 }).As<float>();
      border.depth += depth * w.x * w.y * w.z;
      border.gradient = border.gradient +
        depth * Float3{ slope.x * w.y * w.z, slope.y * w.x * w.z, slope.z * w.x * w.y };
    }
    return border;
  }

private:
  static constexpr int Corners = 8;

  CF_HOST_DEVICE static Int3 SideOf(int corner)
  {
    return { corner % 2, corner / 2 % 2, corner / 4 };
  }

  /// A corner's linear interpolation weights along the three axes.
  CF_INLINE CF_HOST_DEVICE Float3 WeightsOf(int corner) const
  {
    const Int3 side = SideOf(corner);
    return { side.x > 0 ? fraction_.x : 1 - fraction_.x, side.y > 0 ? fraction_.y : 1 - fraction_.y,
      side.z > 0 ? fraction_.z : 1 - fraction_.z };
  }

  LabelCode codes_[Corners] = {};
  Float3 fraction_;
};

/// Sets bit i unless sample i, which is of the nearest voxel, is sure to lie in a clear label.
template <int Count>
CF_INLINE CF_HOST_DEVICE unsigned LabelsThatMayShow(
  const Frame& frame, const float (&samples)[Count])
{
  unsigned bits = 0;
  CF_UNROLL_ON_GPU
  for (int i = 0; i < Count; ++i)
  {
    const LabelCode code = CodeOf(frame, samples[i]);
    const bool mayShow =
      code.Depth() < SureLabelDepth || ColorOfLabel(frame, code.LabelIndex()).a > 0;
    bits |= mayShow ? 1U << i : 0;
  }
  return bits;
}

/// The colour and opacity at a ray's point t, where the nearest voxel has `sample`. The labels'
/// borders are lit, and their insides have their plain colour.
template <class Sampler>
CF_INLINE CF_KERNEL Color LabelColorAt(
  const Frame& frame, const Sampler& sampler, const Ray& ray, float t, float sample)
{
  const LabelCode nearest = CodeOf(frame, sample);
  Color color = ColorOfLabel(frame, nearest.LabelIndex());
  if (nearest.Depth() < LabelCode::MaxDepth)
  {
    const LabelCell cell(frame, sampler, ray.At(t));
    const bool isSure = nearest.Depth() >= SureLabelDepth || frame.sampling == Sampling::Nearest;
    const unsigned index = isSure ? nearest.LabelIndex() : cell.Winner();
    color = ColorOfLabel(frame, index);
    const Material& material = frame.classifiers[0].material;
    if (color.a > 0 && material.shaded)
    {
      constexpr float unlitDepth = 1.75F;
      const auto [depth, gradient] = cell.BorderOf(index);
      const Color lit = frame.lights.Shade<Shading::Any>(material, color,
        Transposed(frame.rays.toVoxels) * gradient, ray.origin + t * ray.direction);
      // The middle of a thin sheet has no gradient, and must not turn dark.
      constexpr float leastSquaredSlope = 0.01F;
      const float share = Min(
        Clamp(2 * (unlitDepth - depth), 0.0F, 1.0F), Dot(gradient, gradient) / leastSquaredSlope);
      color = AddScaled(color, share, AddScaled(lit, -1, color));
    }
  }
  return color;
}

} // namespace cudafilters::raycast
