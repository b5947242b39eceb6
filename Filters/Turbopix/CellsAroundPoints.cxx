#include "CellsAroundPoints.h"

#include "Common/Arrays.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace cudafilters
{

ImageGeometry CellsAroundPoints(ImageGeometry points, Int3 nonFlatAxes)
{
  auto& [extent, origin, spacing, direction] = points;
  extent = ExtentBetween(FirstOf(extent), LastOf(extent) + nonFlatAxes);
  for (std::size_t i = 0; i < direction.size(); ++i)
  {
    origin[i / 3] -= direction[i] * spacing[i % 3] * nonFlatAxes[static_cast<int>(i % 3)] / 2;
  }
  return points;
}

void TurnPointsIntoCells(vtkImageData* image, Int3 nonFlatAxes)
{
  vtkCellData* cells = image->GetCellData();
  cells->ShallowCopy(image->GetPointData());
  image->GetPointData()->Initialize();
  SetGeometry(image, CellsAroundPoints(GeometryOf(image), nonFlatAxes));
  if (const vtkSmartPointer<vtkUnsignedCharArray> pointGhosts = cells->GetGhostArray())
  {
    const Span<const std::uint8_t> flags(
      pointGhosts->GetPointer(0), pointGhosts->GetNumberOfValues());
    std::transform(flags.begin(), flags.end(),
      AddArray<std::uint8_t>(cells, vtkDataSetAttributes::GhostArrayName(), flags.Size()).begin(),
      [](std::uint8_t flag)
      {
        return ((flag & BlankingBits(false)) != 0 ? vtkDataSetAttributes::HIDDENCELL : 0) |
          ((flag & vtkDataSetAttributes::DUPLICATEPOINT) != 0 ? vtkDataSetAttributes::DUPLICATECELL
                                                              : 0);
      });
  }
}

void DropForeignCells(vtkImageData* image, const ImageExtent& points,
  const std::vector<std::uint8_t>& foreign, Int3 nonFlatAxes)
{
  vtkDataSetAttributes* cells = image->GetCellData();
  if (!cells->GetGhostArray())
  {
    const Span<std::uint8_t> flags =
      AddArray<std::uint8_t>(cells, vtkDataSetAttributes::GhostArrayName(), SpanOf(foreign).Size());
    std::fill(flags.begin(), flags.end(), 0);
  }
  unsigned char* flags = cells->GetGhostArray()->GetPointer(0);
  for (const std::uint8_t isForeign : foreign)
  {
    *flags = (*flags & BlankingBits(true)) | (isForeign ? vtkDataSetAttributes::DUPLICATECELL : 0);
    ++flags;
  }
  ImageExtent own = EmptyExtent;
  ForEachRow(points,
    [&](Int3 at)
    {
      const std::uint8_t* row = &foreign[OffsetIn(points, at)];
      const std::uint8_t* end = row + SizeOf(points).x;
      const auto first = static_cast<int>(std::find(row, end, 0) - row);
      const auto last = static_cast<int>(
        std::find(std::reverse_iterator(end), std::reverse_iterator(row), 0).base() - row - 1);
      own = Union(own, ExtentBetween(at + Int3{ first, 0, 0 }, at + Int3{ last, 0, 0 }));
    });
  if (!IsEmpty(own))
  {
    image->Crop(ExtentBetween(FirstOf(own), LastOf(own) + nonFlatAxes).data());
  }
}

} // namespace cudafilters
