#pragma once

#include "Core/ScratchArray.h"
#include "Turbopix/Blur.h"
#include "Turbopix/Samples.h"

#include <optional>

namespace cudafilters::turbopix
{

/// The radius at which the smoothing Gaussian is cut off, in sigmas.
inline constexpr double SmoothingRadiusInSigmas = 3;

/// An array as packed values of its own type in a backend's memory. It is copied only if need be.
inline OwnedArray PackedOnBackend(Executor& executor, const ArrayView& array)
{
  return array.location == BackendLocation(executor)
    ? AsPacked(executor, array)
    : std::visit([&](auto* first) { return OnBackend<Pointee<decltype(first)>>(executor, array); },
        array.data);
}

/// Calls `visit` with a packed array as a Field of its own type.
template <bool IsWritable, class Visit>
decltype(auto) VisitField(const BasicArrayView<IsWritable>& packed, Visit visit)
{
  return std::visit(
    [&](auto* first)
    {
      using T = std::remove_pointer_t<decltype(first)>;
      return visit(Field<T>{ { first, packed.Size() }, packed.Components() });
    },
    packed.data);
}

/// An image on its way from values to smoothed features. The mask and the features are computed
/// when they are first needed, by the calibration that is known by then.
template <class Exec>
class FeatureImage
{
public:
  /// `values` must be packed in the backend's memory. `hidden` may lie anywhere, or be empty.
  FeatureImage(Exec& executor, const Lattice& lattice, const ArrayView& values,
    const ArrayView& hidden, const Settings& settings)
    : executor_(executor)
    , lattice_(lattice)
    , values_(values)
    , hidden_(ToBackend<std::uint8_t>(executor, hidden))
    , settings_(settings)
  {
  }

  Sample Take(Quantity quantity, const Calibration& calibration)
  {
    if (quantity == Quantity::LastComponent)
    {
      return VisitField(
        values_, [&](auto image) { return SampleLastComponent(executor_, image, hidden_.View()); });
    }
    const Mask& mask = MaskFor(calibration);
    if (quantity == Quantity::ValidPixels || mask.domain.validPixels == 0)
    {
      return { mask.domain.validPixels };
    }
    if (quantity == Quantity::Noise)
    {
      return SampleNoise(executor_, mask, FeaturesFor(calibration));
    }
    return VisitField(values_,
      [&](auto image)
      {
        return quantity == Quantity::Values
          ? SampleValues(executor_, image, calibration.channels, mask.domain, mask)
          : SampleForeground(executor_, image, calibration, mask.domain);
      });
  }

  const Mask& MaskFor(const Calibration& calibration)
  {
    if (!mask_)
    {
      mask_.emplace(VisitField(values_,
        [&](auto image)
        {
          return FindMask(executor_, lattice_, image, calibration.channels, hidden_.View(),
            settings_.Background());
        }));
      hidden_ = {};
    }
    return *mask_;
  }

  /// Smooths the features, and returns them. Call it once, and only if some pixel is valid.
  Features Smooth(const Calibration& calibration)
  {
    FeaturesFor(calibration);
    Blur(executor_, MaskFor(calibration).domain,
      { calibration.sigma, SmoothingRadiusInSigmas * calibration.sigma }, features_);
    return FeaturesFor(calibration);
  }

private:
  Features FeaturesFor(const Calibration& calibration)
  {
    if (features_.Size() == 0)
    {
      const Domain& domain = MaskFor(calibration).domain;
      features_ = executor_.template Allocate<std::int16_t>(calibration.channels * domain.Pixels());
      VisitField(values_,
        [&](auto image)
        {
          ComputeFeatures(executor_, image, domain, settings_, calibration,
            { { features_.View(), calibration.channels } });
        });
    }
    return { { features_.View(), calibration.channels } };
  }

  Exec& executor_;
  Lattice lattice_;
  ArrayView values_;
  Buffer<const std::uint8_t> hidden_;
  const Settings& settings_;
  std::optional<Mask> mask_;
  Buffer<std::int16_t> features_;
};

} // namespace cudafilters::turbopix
