// Resampling in which each sample finds its own position in the whole input.
#pragma once

#include "Core/ScratchArray.h"
#include "Resample/Resample.h"

namespace cudafilters::resample
{

/// Holds a warp's field on the backend, so that all the arrays and passes that read it share one
/// upload.
class SharedField
{
public:
  /// The plan need not have a warp.
  SharedField(Executor& executor, const Plan& plan);

  /// Returns a plan with the same field, changed to read this copy of it.
  Plan UsedBy(Plan plan) const;

private:
  OwnedArray field_;
};

/// Implements Run for a plan with a warp.
void RunWarp(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableArrayView& output);

/// Interpolates every component in one pass, without antialiasing, and writes the index of the
/// greatest. The plan need not have a warp.
void RunArgmaxAtPoints(
  Executor& executor, const Plan& plan, const ArrayView& input, const WritableArrayView& output);

/// Writes 1 for each sample that lies inside the input and whose nearest tuple is not hidden, and 0
/// for the others. `hidden` may be empty. The plan need not have a warp.
void MarkValidSamples(
  Executor& executor, const Plan& plan, const ArrayView& hidden, const WritableArrayView& output);

} // namespace cudafilters::resample
