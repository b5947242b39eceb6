// Superpixels: small, compact, connected regions that follow an image's edges.
#pragma once

#include "Core/Executor.h"
#include "Turbopix/Grouping.h"
#include "Turbopix/Image.h"

#include <cstdint>
#include <functional>

namespace cudafilters::turbopix
{

/// The borders between ids: lines in a plane, quadrilaterals in a volume.
struct Outlines
{
  WritableArrayView points; ///< x, y and z, as float or double
  /// The 32-bit start of each cell in `connectivity`, and then the length of `connectivity`.
  WritableArrayView offsets;
  WritableArrayView connectivity; ///< 32-bit point ids
  WritableArrayView firstIds{};   ///< 32-bit: the lower of the ids on each cell's two sides
  WritableArrayView secondIds{};
};

/// Allocates the outlines' arrays once their sizes are known. If null, no outlines are traced.
using MakeOutlines = std::function<Outlines(Index points, Index cells, int cornersPerCell)>;

/// The output arrays, with one tuple for each pixel. Any of them may be empty.
struct Results
{
  /// int or std::uint16_t, without gaps. Each id is one face-connected piece.
  WritableArrayView ids;
  WritableArrayView boundary{}; ///< bytes: 1 where a face neighbour has another id; 0 if masked
  WritableArrayView sizes{};    ///< 32-bit: the pixel count of the superpixel; 0 if masked
  /// The mean of the pixel's superpixel, with the image's type and components. A masked pixel keeps
  /// its own value.
  WritableArrayView means{};
  MakeOutlines makeOutlines{};
  int earlierIds = 0; ///< how many ids other images have taken, after Settings::startLabel
  SummaryParts parts{};

  IdFormat Format(const Settings& settings) const
  {
    return IdFormat::For(settings, ids.Holds<std::uint16_t>(), earlierIds);
  }
};

/// Throws an Error for a setting that is out of its range, or that an image of this size with this
/// many components cannot take.
void RequireValid(const Settings& settings, Int3 size, int components);

/// Segments `image`. The summary has only the parts that `results` asks for, but always tells the
/// number of superpixels. If `givenIds` is not empty, it holds the ids of an earlier run with the
/// same image and settings, which are only measured again.
Summary Run(Executor& executor, const Image& image, const Settings& settings,
  const Results& results, const ArrayView& givenIds = {});

/// An upper bound on the memory that Run needs, unless a mask or the outlines are extremely ragged.
double WorkingBytes(const Image& image, const Settings& settings, bool withOutlines);

/// The ids that Run has written.
struct SuperpixelIds
{
  ArrayView ids;
  IdFormat format;
  ArrayView foreign{}; ///< bytes that are not 0 at the pixels of other patches; may be empty
};

/// The outputs for a Grouping. Any of them may be empty.
struct RegionResults
{
  WritableArrayView ids;    ///< int or std::uint16_t; a masked pixel keeps its id
  WritableArrayView colors; ///< bytes; 0 if masked
  MakeOutlines makeOutlines;

  bool Empty() const { return ids.Empty() && colors.Empty() && !makeOutlines; }
};

/// Writes the region of each pixel's superpixel. Of `image`, only the geometry is used.
void DrawRegions(Executor& executor, const Image& image, const SuperpixelIds& superpixels,
  const Grouping& grouping, const RegionResults& results);

} // namespace cudafilters::turbopix
