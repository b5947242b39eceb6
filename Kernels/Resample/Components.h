// Resampling in which an array's components depend on each other. Each way calls Run on a modified
// copy of the input, or on its components one by one.
#pragma once

#include "Resample/PointSampler.h"
#include "Resample/Roles.h"

namespace cudafilters::resample
{

/// Turns each vector, normal or tensor by a matrix.
struct TurnTuple
{
  NumberReader input;
  int components;
  Role role;
  Matrix3<double> turn;
  NumberWriter output;

  CF_HOST_DEVICE void operator()(Index tuple) const
  {
    const Index first = tuple * components;
    const auto read = [&](int x, int y, int z) {
      return Double3{ input[first + x], input[first + y], input[first + z] };
    };
    const auto write = [&](int at, Double3 values)
    {
      for (int c = 0; c < 3; ++c)
      {
        output.Store(first + at + c, values[c]);
      }
    };
    if (role != Role::Tensors)
    {
      const Double3 vector = read(0, 1, 2);
      write(0, role == Role::Normals ? Length(vector) * Normalized(turn * vector) : turn * vector);
      return;
    }
    // The columns of these matrices are the tensor's rows.
    const Matrix3<double> rows = components == 9
      ? Matrix3<double>{ read(0, 1, 2), read(3, 4, 5), read(6, 7, 8) }
      : Matrix3<double>{ read(0, 3, 5), read(3, 1, 4), read(5, 4, 2) };
    const Matrix3<double> turned = turn * rows * Transposed(turn);
    if (components == 9)
    {
      write(0, turned.x);
      write(3, turned.y);
      write(6, turned.z);
      return;
    }
    write(0, { turned.x.x, turned.y.y, turned.z.z });
    write(3, { turned.x.y, turned.y.z, turned.x.z });
  }
};

/// Implements TurnedIfAsked, for an input in the native format.
template <class Exec>
OwnedArray TurnedCopy(Exec& executor, const ArrayView& input, const ArrayView& output, Role role,
  const Matrix3<double>& transform)
{
  OwnedArray copy;
  VisitKernelType(output,
    [&](auto zero)
    {
      ScratchArray<decltype(zero)> turned(
        executor, input.location, input.Tuples(), input.Components());
      // The image moves by the inverse of `transform`, and a normal by the inverse's inverse
      // transpose.
      ParallelForAt(executor, input.location, "Turn vectors", input.Tuples(),
        TurnTuple{ NumberReader(input), input.Components(), role,
          role == Role::Normals ? Transposed(transform) : Inverse(transform),
          NumberWriter(turned.View()) });
      copy = std::move(turned).Release();
    });
  return copy;
}

/// Multiplies each colour by its alpha, which is the last component.
template <class Real>
struct Premultiply
{
  NumberReader input;
  int components;
  Span<Real> output;

  CF_HOST_DEVICE void operator()(Index tuple) const
  {
    const Index last = (tuple + 1) * components - 1;
    for (Index i = tuple * components; i <= last; ++i)
    {
      output[i] = static_cast<Real>(i < last ? input[i] * input[last] : input[last]);
    }
  }
};

template <class Real, class Exec>
void WeightByAlpha(Exec& executor, const ArrayJob& job)
{
  const int components = job.input.Components();
  const OwnedArray native = AsNative(executor, job.input);
  const ScratchArray<Real> weighted(executor, job.input.location, job.input.Tuples(), components);
  ParallelForAt(executor, job.input.location, "Premultiply", job.input.Tuples(),
    Premultiply<Real>{ NumberReader(native.view), components, weighted.Values() });

  constexpr Real outside = std::numeric_limits<Real>::lowest();
  Plan plan = job.plan;
  plan.fill = outside;
  const ScratchArray<Real> resampled(
    executor, BackendLocation(executor), job.output.Tuples(), components);
  RunSkippingHidden(executor, plan, weighted.View(), job.hidden, resampled.View());

  Outputs outputs(executor);
  const NumberWriter output(outputs.AddInKernelType(job.output));
  const Span<const Real> values = resampled.Values();
  const double fill = job.plan.fill;
  ParallelFor(executor, "Divide by alpha", job.output.Tuples(),
    [=] CF_KERNEL(Index tuple)
    {
      const Index last = (tuple + 1) * components - 1;
      const Real alpha = values[last];
      for (Index i = tuple * components; i <= last; ++i)
      {
        const Real color = alpha > 0 ? values[i] / alpha : 0;
        output.Store(i, alpha == outside ? fill : static_cast<double>(i < last ? color : alpha));
      }
    });
  outputs.Deliver();
}

/// Resamples colours with their alpha as a weight, so that clear samples add no colour.
template <class Exec>
void ComputeWeightedByAlpha(Exec& executor, const ArrayJob& job)
{
  if (job.input.ValueBytes() == 1 && !job.output.Holds<double>())
  {
    WeightByAlpha<float>(executor, job);
  }
  else
  {
    WeightByAlpha<double>(executor, job);
  }
}

template <class Real, class Exec>
void ArgmaxByClass(Exec& executor, const ArrayJob& job)
{
  // Two slabs of Real are held at a time.
  constexpr Index maxSlabSamples = Index{ 1 } << 24;
  const Slices slices(job.plan.OutputPart());
  const Index sliceSamples = slices.SamplesInEach();
  const auto depth = Clamp<Index>(maxSlabSamples / sliceSamples, 1, slices.Size());
  const Buffer<Real> valueBuffer = executor.template Allocate<Real>(depth * sliceSamples);
  const Buffer<Real> greatestBuffer = executor.template Allocate<Real>(depth * sliceSamples);
  const Span<Real> greatest = greatestBuffer.View();
  Outputs outputs(executor);
  const NumberWriter output(outputs.AddInKernelType(job.output));
  const ArrayView input = job.input.Reshaped(SizeOf(job.plan.InputPart()));
  const double fill = job.plan.fill;
  Plan plan = job.plan;
  plan.fill = std::numeric_limits<double>::quiet_NaN();
  for (Index slice = 0; slice < slices.Size(); slice += depth)
  {
    const Box slab = slices.Slab(slice, Min(depth, slices.Size() - slice));
    plan.outputPart = slab;
    const Span<Real> values = valueBuffer.View().Slice(0, Count(SizeOf(slab)));
    const Index first = slice * sliceSamples;
    for (int c = 0; c < input.Components(); ++c)
    {
      RunSkippingHidden(
        executor, plan, input.Component(c), job.hidden, { values, 1, BackendLocation(executor) });
      ParallelFor(executor, "Keep the greatest class", values.Size(),
        [=] CF_KERNEL(Index i)
        {
          if (c == 0 || TakesLead(values[i], greatest[i]))
          {
            greatest[i] = values[i];
            output.Store(first + i, std::isnan(values[i]) ? fill : c);
          }
        });
    }
  }
  outputs.Deliver();
}

/// Resamples one component after the other, and writes the index of the greatest.
template <class Exec>
void ComputeArgmaxByClass(Exec& executor, const ArrayJob& job)
{
  if (FitsInFloat(job.input))
  {
    ArgmaxByClass<float>(executor, job);
  }
  else
  {
    ArgmaxByClass<double>(executor, job);
  }
}

#if CUDAFILTERS_WITH_CUDA
extern template void ComputeArgmaxByClass(CudaExecutor&, const ArrayJob&);
extern template void ComputeWeightedByAlpha(CudaExecutor&, const ArrayJob&);
extern template OwnedArray TurnedCopy(
  CudaExecutor&, const ArrayView&, const ArrayView&, Role, const Matrix3<double>&);
#endif

} // namespace cudafilters::resample
