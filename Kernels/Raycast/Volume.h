#pragma once

#include "Core/Executor.h"
#include "Core/Statistics.h"
#include "Core/Vector.h"
#include "Raycast/Source.h"

#include <array>
#include <atomic>
#include <vector>

namespace cudafilters::raycast
{

/// Maps data values to texels: a value is stored as (value − offset) · gain.
struct Encoding
{
  /// Float texels are clamped to this magnitude, so that their differences stay finite.
  static constexpr double MaxTexel = 1e37;

  double offset = 0;
  double gain = 1;
  /// The texture divides a texel by this number when it is sampled; see FullScale.
  double fullScale = 1;

  /// The sample that the texture returns for a data value.
  CF_HOST_DEVICE double Encode(double value) const
  {
    return Clamp((value - offset) * gain, -MaxTexel, MaxTexel) / fullScale;
  }
};

/// The statistics and the encoding of one component of a volume.
struct Channel : ChannelStatistics
{
  explicit Channel(ChannelStatistics statistics)
    : ChannelStatistics(std::move(statistics))
  {
  }

  Encoding encoding;
  /// Under ValueRole::Labels, the values that occur, in ascending order. The statistics are then
  /// those of their codes.
  std::vector<double> labels;

  /// The range of the samples in one layer of macrocells, across one axis.
  struct LayerRange
  {
    /// Where the layer lies along the axis, in voxel coordinates.
    Range voxels;
    Range samples; ///< low > high if the layer holds only NaN
  };
  /// The layers across each axis. They cover the volume, and may overlap.
  std::array<std::vector<LayerRange>, 3> layerRanges;
};

/// A volume that lives on a backend from one run to the next.
class Volume
{
public:
  Volume(const Volume&) = delete;
  Volume& operator=(const Volume&) = delete;
  virtual ~Volume() = default;

  /// Whether the executor can render the volume: its backend and device must be those of the
  /// textures, and its memory budget must be large enough.
  virtual bool IsUsableBy(Executor& executor) const = 0;

  /// Whether the volume did not fit on the backend, so that each picture uploads it again.
  virtual bool IsStreamed() const = 0;

  /// No other volume of this process has the same id, not even after this one is gone.
  std::uint64_t Id() const { return id_; }

  Int3 Size() const { return size_; }
  const std::vector<Channel>& Channels() const { return channels_; }

protected:
  explicit Volume(Int3 size)
    : size_(size)
  {
  }

  void AddChannel(Channel channel) { channels_.push_back(std::move(channel)); }
  Channel& ChannelAt(std::size_t index) { return channels_[index]; }

private:
  static inline std::atomic<std::uint64_t> nextId_{ 0 };

  std::uint64_t id_ = nextId_++;
  Int3 size_;
  std::vector<Channel> channels_;
};

} // namespace cudafilters::raycast
