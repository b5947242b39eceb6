// A scene as the kernels need it, in the render space that RayGenerator.h defines.
#pragma once

#include "Raycast/Classifier.h"
#include "Raycast/Lights.h"
#include "Raycast/RayGenerator.h"
#include "Raycast/Volume.h"

#include <vector>

namespace cudafilters::raycast
{

/// A clipping plane in render space, which keeps the points p with normal · p ≥ offset.
struct HalfSpace
{
  Float3 normal;
  float offset = 0;
};

inline constexpr int AllRegions = (1 << 27) - 1;

/// The scene's Cropping in render space.
struct CroppingRegions
{
  Float3 low;
  Float3 high;
  int kept = AllRegions;
};

/// The kernels' parameters for one picture.
struct Frame
{
  RayGenerator rays;
  float step = 1;         ///< a step's length in the data's units
  double readsPerRay = 1; ///< an upper estimate of texture reads, for Core/Batches.h
  Box bounds;             ///< the part of the volume to render, in voxel coordinates
  Span<const HalfSpace> halfSpaces;
  Span<const HalfSpace> cutAway; ///< what lies in none of these is removed, if there are any
  CroppingRegions regions;
  HalfSpace slice; ///< the Slice blend mode shows this half space's plane
  /// How far the seams between bricks and between pieces are moved down, in voxels. A slice that
  /// lies on one then belongs to the upper side, however its rays round.
  float seamShift = 0;
  bool skipsEmptySpace = true;

  Blend blend = Blend::Composite;
  bool colorsSums = false;
  Sampling sampling = Sampling::Linear;
  ChannelMode channelMode = ChannelMode::Independent;
  int channels = 1;
  Classifier classifiers[MaxChannels];
  LookupTable2D transfer2D;
  float stepsPerSample2D = 1; ///< a step's length, over the one that transfer2D's opacities are for
  float codesPerSample = 1;   ///< turns a sample of labels into its LabelCode
  Lights lights;

  /// The channel that defines the isosurfaces, and whose maximum or minimum gives a pixel's depth.
  int mainChannel = 0;
  Span<const float> encodedIsoValues; ///< in ascending order

  /// Whether a channel's opacity is used. Among dependent channels, only the main one's is.
  CF_HOST_DEVICE bool GivesOpacity(int channel) const
  {
    return channelMode == ChannelMode::Independent || channel == mainChannel;
  }
};

/// The box that a volume fills, or that a piece owns, in voxel coordinates.
Box BoundsOf(const VolumeGeometry& geometry, Int3 size);

/// The length of a box's diagonal in the data's units, given the box in voxel coordinates.
double DiagonalOf(const Scene& scene, const Box& bounds);

PointLight PointLightOf(const Light& light, const RenderSpace& space);

/// Builds a Frame, and owns the backend's arrays that it points to.
class PreparedFrame
{
public:
  /// Throws an Error for a scene that cannot be rendered.
  PreparedFrame(Executor& executor, const Scene& scene, const Volume& volume);

  const Frame& Get() const { return frame_; }

  /// How the rays' steps lie along the camera's depth, which all layers of a picture share.
  struct DepthAxis
  {
    double stepsPerDepth;
    double origin; ///< the depth of the rays' origins
  };

  DepthAxis Depths() const { return depths_; }
  const RenderSpace& Space() const { return space_; }

private:
  template <class T>
  Span<const T> Upload(const std::vector<T>& values);

  Executor& executor_;
  std::vector<Buffer<std::byte>> arrays_;
  Frame frame_;
  DepthAxis depths_{};
  RenderSpace space_;
};

} // namespace cudafilters::raycast
