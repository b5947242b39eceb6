#include "Common/HiddenPixels.h"

#include "Common/Arrays.h"

#include "Core/Error.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <deque>

namespace cudafilters
{
namespace
{

static_assert(BlankingBits(false) == vtkDataSetAttributes::HIDDENPOINT &&
  BlankingBits(true) == (vtkDataSetAttributes::HIDDENCELL | vtkDataSetAttributes::REFINEDCELL));

using Flags = Span<const std::uint8_t>;

/// The ghost flags of the points or cells, or an empty span if there are none.
Flags GhostFlagsOf(vtkImageData* image, bool onCells)
{
  vtkUnsignedCharArray* array = AttributesOf(image, onCells)->GetGhostArray();
  const Index tuples = Count(MakeChosenArray(image, onCells, array).size);
  return array ? InputArray(array, tuples).View().Values<std::uint8_t>() : Flags();
}

/// `mask` may be null.
PixelMask FindHiddenIn(
  vtkImageData* image, const ChosenArray& source, vtkDataArray* mask, bool isForResample)
{
  std::deque<InputArray> held;
  const auto view = [&](vtkDataArray* array)
  { return array ? held.emplace_back(array, Count(source.size)).View() : ArrayView(); };
  vtkDataArray* valid = AttributesOf(image, source.onCells)->GetArray(ValidPointMaskName);
  return FindHidden(ToGrid(GeometryOf(image)), source.onCells,
    { GhostFlagsOf(image, false), GhostFlagsOf(image, true),
      view(valid == source.array ? nullptr : valid), view(mask), isForResample });
}

} // namespace

vtkDataArray* ArrayBeside(
  vtkImageData* image, const ChosenArray& source, const char* name, const char* setting)
{
  if (!name || *name == '\0')
  {
    return nullptr;
  }
  vtkDataArray* array = AttributesOf(image, source.onCells)->GetArray(name);
  const char* kind = source.onCells ? "cell" : "point";
  Require(array, "The image has no numeric ", kind, " array \"", name, "\". Set ", setting,
    " to a ", kind, " array, like the one that is segmented, or to none.");
  return array;
}

PixelMask HiddenPixels(vtkImageData* image, const ChosenArray& source, const char* maskName)
{
  return FindHiddenIn(image, source, ArrayBeside(image, source, maskName, "MaskArrayName"), false);
}

PixelMask HiddenPixelsForResampling(vtkImageData* image, bool onCells)
{
  return FindHiddenIn(image, MakeChosenArray(image, onCells, nullptr), nullptr, true);
}

void HideRefinedCells(vtkImageData* image)
{
  const Flags flags = GhostFlagsOf(image, true);
  if (std::none_of(flags.begin(), flags.end(),
        [](std::uint8_t flag) { return (flag & vtkDataSetAttributes::REFINEDCELL) != 0; }))
  {
    return;
  }
  const OutputArray ghosts =
    NewArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), 1, flags.Size());
  std::transform(flags.begin(), flags.end(), std::get<Span<std::uint8_t>>(ghosts.values).begin(),
    [](std::uint8_t flag)
    { return (flag & BlankingBits(true)) != 0 ? flag | vtkDataSetAttributes::HIDDENCELL : flag; });
  AttributesOf(image, true)->AddArray(ghosts.array);
}

} // namespace cudafilters
