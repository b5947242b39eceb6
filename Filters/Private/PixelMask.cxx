#include "Private/PixelMask.h"

#include "Private/Arrays.h"

#include "Core/Error.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace cudafilters
{
namespace
{

/// Empty if there are none.
Span<const std::uint8_t> FlagsOf(vtkImageData* image, bool onCells, Int3 size)
{
  vtkUnsignedCharArray* flags = AttributesOf(image, onCells)->GetGhostArray();
  return flags && flags->GetNumberOfValues() == Count(size)
    ? Span<const std::uint8_t>(flags->GetPointer(0), Count(size))
    : Span<const std::uint8_t>();
}

/// As in VTK, a cell is blanked with any of its points. A point is with all of its cells.
void HideBlanked(vtkImageData* image, const ChosenArray& source, std::vector<std::uint8_t>& hidden)
{
  const bool onCells = source.onCells;
  const PointGrid grid = ToGrid(GeometryOf(image));
  const Int3 otherSize = onCells ? grid.size : grid.CellCounts();
  const Span<const std::uint8_t> own = FlagsOf(image, onCells, source.size);
  const Span<const std::uint8_t> others = FlagsOf(image, !onCells, otherSize);
  if (own.Empty() && others.Empty())
  {
    return;
  }
  constexpr int corners = 8;
  const auto hiddenAround = [&](Int3 at)
  {
    int count = 0;
    for (int corner = 0; corner < corners; ++corner)
    {
      Int3 other;
      for (int axis = 0; axis < 3; ++axis)
      {
        const int step = (corner >> axis & 1) * (onCells ? 1 : -1);
        other[axis] = Clamp(at[axis] + step, 0, otherSize[axis] - 1);
      }
      count += (others[Offset(otherSize, other)] & HiddenBits(!onCells)) != 0 ? 1 : 0;
    }
    return count;
  };
  hidden.resize(Count(source.size));
  const unsigned char ownBits = HiddenBits(onCells);
#pragma omp parallel for
  for (Index pixel = 0; pixel < Count(source.size); ++pixel)
  {
    const bool isBlanked = (!own.Empty() && (own[pixel] & ownBits) != 0) ||
      (!others.Empty() && hiddenAround(PlaceOf(source.size, pixel)) >= (onCells ? 1 : corners));
    hidden[pixel] = isBlanked ? 1 : 0;
  }
}

template <class T>
void HideWhereZero(Span<const T> mask, int components, std::vector<std::uint8_t>& hidden)
{
  // A mask that was saved as a picture may have an opacity, which says nothing.
  const bool hasAlpha = sizeof(T) <= 2 && (components == 2 || components == 4);
  const int counted = components - (hasAlpha ? 1 : 0);
#pragma omp parallel for
  for (Index pixel = 0; pixel < mask.Size() / components; ++pixel)
  {
    const Span<const T> tuple = mask.Slice(pixel * components, counted);
    if (std::all_of(tuple.begin(), tuple.end(), [](T value) { return value == 0 || IsNan(value); }))
    {
      hidden[pixel] = 1;
    }
  }
}

} // namespace

std::vector<std::uint8_t> HiddenPixels(
  vtkImageData* image, const ChosenArray& source, const char* maskName)
{
  std::vector<std::uint8_t> hidden;
  HideBlanked(image, source, hidden);
  if (maskName && *maskName != '\0')
  {
    vtkDataArray* array = AttributesOf(image, source.onCells)->GetArray(maskName);
    const char* kind = source.onCells ? "cell" : "point";
    Require(array, "The image has no numeric ", kind, " array \"", maskName,
      "\". Set MaskArrayName to a ", kind, " array, like the one that is segmented, or to none.");
    const InputArray mask(array, Count(source.size));
    hidden.resize(Count(source.size));
    std::visit([&](auto values) { HideWhereZero(values, mask.View().components, hidden); },
      mask.View().values);
  }
  return hidden;
}

} // namespace cudafilters
