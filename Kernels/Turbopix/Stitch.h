// Makes one segmentation of those of an image's patches, on the host. See Patches.h.
#pragma once

#include "Turbopix/Patches.h"

#include <map>

namespace cudafilters::turbopix
{

/// A row of pixels that a patch has found in one of its superpixels.
struct Claim
{
  Int3 first; ///< in the whole image
  int length;
  Origin origin;
};

/// Which superpixel each pixel of a patch goes to. A patch claims the whole of each superpixel that
/// has one of its own pixels, and of several claims, that of the patch with the lowest number wins.
/// No border then comes from a cut, even where the patches disagree.
class Claims
{
public:
  /// `superpixels` is the result of SegmentPatch. No two patches may have the same `number`.
  Claims(const Patch& patch, int number, std::vector<int> superpixels);

  /// The patch's claims in the box from `first` to `last`, for the patch that owns that box. Take
  /// them all before any call of Yield.
  std::vector<Claim> In(Int3 first, Int3 last) const;

  /// Gives up the pixels in `claim` where that is the stronger. They must lie in the patch.
  void Yield(const Claim& claim);

  /// For each pixel, an index into Origins(), or Masked.
  const std::vector<int>& Labels() const { return labels_; }
  const std::vector<Origin>& Origins() const { return origins_; }

private:
  Int3 size_;
  Int3 offset_;
  std::vector<int> labels_;
  std::vector<Origin> origins_;
  std::vector<bool> isClaimed_;                    ///< for each of the patch's superpixels
  std::map<std::pair<int, int>, int> otherLabels_; ///< by another patch's number and superpixel
};

/// The superpixel of each part, numbered from 0. Neighbouring parts of one origin are joined. What
/// is then left with under half of its origin's pixels joins its most similar neighbour, unless
/// their markers differ.
std::vector<int> Stitch(const Summary& parts, const std::vector<Origin>& origins);

} // namespace cudafilters::turbopix
