#pragma once

#include "Core/Executor.h"
#include "Core/Statistics.h"
#include "Core/Vector.h"

namespace cudafilters::raycast
{

/// A volume that lives on a backend from one run to the next.
class Volume
{
public:
  Volume(const Volume&) = delete;
  Volume& operator=(const Volume&) = delete;
  virtual ~Volume() = default;

  /// Whether it lies where this executor's kernels can read it.
  virtual bool Serves(const Executor& executor) const = 0;

  Int3 Size() const { return size_; }
  Range ValueRange() const { return range_; }
  const Distribution& Values() const { return distribution_; }

protected:
  Volume(const Scalars& values, Int3 size)
    : size_(size)
    , range_(FiniteRange(values))
    , distribution_(values, SampleSize)
  {
  }

private:
  /// Finds a material that fills a thousandth of the volume.
  static constexpr Index SampleSize = 1 << 15;

  Int3 size_;
  Range range_;
  Distribution distribution_;
};

} // namespace cudafilters::raycast
