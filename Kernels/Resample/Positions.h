// Where in the input each sample of the output lies, with or without a warp.
#pragma once

#include "Core/ArrayView.h"
#include "Resample/Resample.h"

namespace cudafilters::resample
{

struct UnwarpedPositions
{
  CF_HOST_DEVICE Double3 operator()(const Mapping& mapping, Vector3<Index> sample) const
  {
    return mapping.Position(sample);
  }
};

/// An array of Real that kernels read through its strides, so that it needs no packed copy.
template <class Real>
struct StridedImage
{
  const Real* values = nullptr;
  Index componentStride = 0;
  Vector3<Index> strides;
  bool hasShortOffsets = true; ///< whether an int holds the offset of every value

  StridedImage() = default;

  /// `array` is on the backend, and has the shape of its grid.
  explicit StridedImage(const ArrayView& array)
    : values(std::get<const Real*>(array.data))
    , componentStride(array.strides[0])
    , strides{ array.strides[1], array.strides[2], array.strides[3] }
  {
    Index span = 0;
    for (std::size_t axis = 0; axis < array.shape.size(); ++axis)
    {
      span += std::abs(array.strides[axis]) * (array.shape[axis] - 1);
    }
    hasShortOffsets = span <= std::numeric_limits<int>::max();
  }
};

/// Adds a Warp's displacement to each position. With no field, it adds nothing.
struct WarpedPositions
{
  // The field is in one of these, and the other has no values.
  StridedImage<float> floats;
  StridedImage<double> doubles;
  /// The offset of each component in a tuple. For one that the field lacks, both this and its
  /// column of `toIndex` are 0.
  Vector3<Index> components;
  Int3 points; ///< the size of the field
  Matrix3<double> toIndex;
  bool onCells = false;

  WarpedPositions() = default;

  /// The warp's field is on the backend, in float or double.
  explicit WarpedPositions(const Warp& warp)
    : floats(warp.field.Holds<float>() ? StridedImage<float>(warp.field) : StridedImage<float>())
    , doubles(floats.values ? StridedImage<double>() : StridedImage<double>(warp.field))
    , points(
        Vector3<Index>{ warp.field.shape[1], warp.field.shape[2], warp.field.shape[3] }.As<int>())
    , onCells(warp.onCells)
  {
    for (int c = 0; c < 3; ++c)
    {
      const bool isGiven = c < warp.field.Components();
      components[c] = isGiven ? c * warp.field.strides[0] : 0;
      toIndex[c] = isGiven ? warp.toIndex[c] : Double3{};
    }
  }

  bool HasShortOffsets() const { return floats.hasShortOffsets && doubles.hasShortOffsets; }

  /// `Stride` may be int if the field has short offsets.
  template <class Stride>
  CF_HOST_DEVICE Double3 operator()(const Mapping& mapping, Vector3<Stride> sample) const
  {
    const Vector3<Index> at = sample.template As<Index>();
    const Double3 displacement = onCells ? MeanOverCorners(at) : DisplacementAt(sample);
    return SnapToHalfSample(mapping.UnsnappedPosition(at) + toIndex * displacement);
  }

  /// Whether the floats are the positions themselves, so that they need no arithmetic in double.
  bool AreFloatIndices(const Mapping& mapping) const
  {
    const auto isZero = [](Double3 v) { return v.x == 0 && v.y == 0 && v.z == 0; };
    const auto [x, y, z] = mapping.step;
    return floats.values && !onCells && IsIdentity(toIndex) && isZero(mapping.first) && isZero(x) &&
      isZero(y) && isZero(z);
  }

  CF_HOST_DEVICE Float3 FloatsAt(Int3 sample) const { return Read(floats, sample); }

private:
  template <class Real, class Stride>
  CF_HOST_DEVICE Vector3<Real> Read(const StridedImage<Real>& field, Vector3<Stride> at) const
  {
    const Stride tuple = Dot(field.strides.template As<Stride>(), at);
    const auto [x, y, z] = components.As<Stride>();
    return { field.values[tuple + x], field.values[tuple + y], field.values[tuple + z] };
  }

  template <class Stride>
  CF_HOST_DEVICE Double3 DisplacementAt(Vector3<Stride> point) const
  {
    return floats.values ? Read(floats, point).template As<double>()
                         : (doubles.values ? Read(doubles, point) : Double3{});
  }

  CF_COLD CF_HOST_DEVICE Double3 MeanOverCorners(Vector3<Index> cell) const
  {
    Double3 sum;
    for (int corner = 0; corner < 8; ++corner)
    {
      Vector3<Index> point;
      for (int axis = 0; axis < 3; ++axis)
      {
        point[axis] = Clamp<Index>(cell[axis] + (corner >> axis & 1), 0, points[axis] - 1);
      }
      sum = sum + DisplacementAt(point);
    }
    return 0.125 * sum;
  }
};

} // namespace cudafilters::resample
