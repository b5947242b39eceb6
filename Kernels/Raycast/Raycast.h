// Volume rendering by ray casting: the entry points. A picture starts at its bottom left pixel.
//
// Throughout this folder, a voxel is a stored value, whether of a point or of a cell, and voxel (i,
// j, k) lies at the voxel coordinates (i, j, k). A sample is what a texture returns at some
// position, in the units of its Encoding. A step is a ray's part from one sample to the next.
#pragma once

#include "Core/Executor.h"
#include "Raycast/Scene.h"
#include "Raycast/Source.h"
#include "Raycast/Volume.h"

#include <any>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>

namespace cudafilters::raycast
{

/// The most voxels that a 3D texture holds along an axis.
inline constexpr int MaxBrickSize = 16384;

/// Uploads an array to the backend, in bricks of at most `brickSize` voxels along each axis. It
/// stays there for as long as the result lives. If the backend has no room, each picture streams
/// the array brick by brick; the array must then outlive the result, and so must the executor if
/// the array is on the device.
std::unique_ptr<Volume> Load(
  Executor& executor, const Source& source, int brickSize = MaxBrickSize);

/// The statistics that Load would find of a source's channels, without uploading them.
std::vector<ChannelStatistics> Measure(Executor& executor, const Source& source);

/// For each pixel, the depths between which its ray is rendered. As in OpenGL's depth buffer, 0 and
/// 1 are the ends of the camera's clipping range. Both are host arrays, and an empty one sets no
/// limit.
struct DepthLimits
{
  Span<const float> near;
  Span<const float> far;
};

/// The arrays that Render fills.
struct Picture
{
  WritableArrayView rgba; ///< four bytes a pixel
  /// The distance from the eye to where the opacity passes one half, or NaN. It may be empty.
  WritableArrayView depth;

  /// The colour behind the volume. If it is set, both it and `rgba` have straight alpha; otherwise
  /// `rgba` is premultiplied.
  std::optional<Color> background;
};

/// One volume in a picture. The scenes of a picture's layers have one size, and one camera, each in
/// its own data's coordinates.
struct Layer
{
  std::shared_ptr<const Volume> volume;
  Scene scene;
};

/// The most volumes in one picture. Each may have a second layer, of labels.
inline constexpr int MaxMixedVolumes = 8;

/// A picture is rendered in tiles with this many pixels a side.
inline constexpr int TileSide = 16;

/// Lets the pieces of a volume render a band of a picture one after the other, front to back. Each
/// continues the rays from the states in which the piece before it has left them.
struct Relay
{
  int firstRow = 0; ///< a multiple of TileSide; the Picture's arrays start at this row
  int rows = std::numeric_limits<int>::max(); ///< a multiple of TileSide, except in the last band
  Span<const float> before;                   ///< empty for the first piece
  std::vector<float>* after = nullptr; ///< null for the last piece, which alone fills the Picture
};

/// What Shadows and PathTraced keep on the backend for later pictures: the grids of visibility, or
/// the samples taken so far. It saves time, and never changes a finished picture.
struct LightingCache
{
  std::any contents;

  /// The contents, which are made anew unless they are a T.
  template <class T>
  T& As()
  {
    if (contents.type() != typeid(std::shared_ptr<T>))
    {
      contents = std::make_shared<T>();
    }
    return *std::any_cast<std::shared_ptr<T>>(contents);
  }
};

/// Lets a picture build on earlier ones.
struct Refinement
{
  LightingCache* cache = nullptr;
  /// The time in which PathTraced may add samples. It adds at least one that is missing.
  double seconds = HUGE_VAL;
  int pictures = 1; ///< how many different pictures keep their samples in the cache
};

/// The samples for each pixel under PathTraced. Under the other models, all are 0.
struct SampleCounts
{
  int kept = 0;  ///< from earlier calls
  int added = 0; ///< by this call
  int missing = 0;
};

struct Outcome
{
  Traversal traversal = Traversal::Rays; ///< the one that was used, so never Auto
  SampleCounts samples;
  std::string warning; ///< empty unless the picture has fallen back to Local lighting
};

/// Renders one picture. Layers under an intensity projection add up. The others mix with each
/// other, and lie over those.
Outcome Render(Executor& executor, const std::vector<Layer>& layers, const DepthLimits& depths,
  const Picture& picture, const Relay& relay = {}, Refinement refinement = {});

} // namespace cudafilters::raycast
