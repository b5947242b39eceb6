#include "SuperpixelOutputs.h"

#include "Common/Arrays.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <cstring>

namespace cudafilters
{
namespace
{

turbopix::Outlines AllocateOutlines(vtkPolyData* outlines, Index points, Index cells, int perCell)
{
  const OutputArray positions = NewArray(VTK_DOUBLE, "Points", 3, points);
  const OutputArray offsets = NewArray(VTK_INT, nullptr, 1, cells + 1);
  const OutputArray connectivity = NewArray(VTK_INT, nullptr, 1, cells * perCell);
  vtkNew<vtkPoints> pointSet;
  pointSet->SetData(positions.array);
  vtkNew<vtkCellArray> cellSet;
  cellSet->SetData(offsets.array, connectivity.array);
  outlines->SetPoints(pointSet);
  perCell == 2 ? outlines->SetLines(cellSet) : outlines->SetPolys(cellSet);
  return { { positions.values, 3 }, offsets.values, connectivity.values,
    AddArray<int>(outlines->GetCellData(), FirstIdName, cells),
    AddArray<int>(outlines->GetCellData(), SecondIdName, cells) };
}

} // namespace

WritableArrayView AddIdArray(vtkFieldData* data, const char* name, Index pixels, bool asUInt16)
{
  return asUInt16 ? WritableArrayView(AddArray<std::uint16_t>(data, name, pixels))
                  : WritableArrayView(AddArray<std::int32_t>(data, name, pixels));
}

turbopix::Results AddSuperpixelArrays(vtkImageData* image, const ChosenArray& source, bool asUInt16)
{
  vtkDataSetAttributes* data = AttributesOf(image, source.onCells);
  const Index pixels = Count(source.size);
  const OutputArray means = NewArrayLike(source.array, StoredType(source.array), pixels);
  means.array->SetName(SuperpixelMeanName);
  turbopix::Results results{ AddIdArray(data, SuperpixelIdName, pixels, asUInt16),
    AddArray<std::uint8_t>(data, SuperpixelBoundaryName, pixels),
    AddArray<std::int32_t>(data, SuperpixelSizeName, pixels),
    { means.values, means.array->GetNumberOfComponents() } };
  data->AddArray(means.array);
  return results;
}

turbopix::MakeOutlines OutlinesInto(vtkPolyData* outlines)
{
  return [=](Index points, Index cells, int perCell)
  { return AllocateOutlines(outlines, points, cells, perCell); };
}

vtkSmartPointer<vtkDataArray> CopyOfBox(
  vtkDataArray* array, const ImageExtent& from, const ImageExtent& box, double outside)
{
  if (box == from)
  {
    return array;
  }
  const OutputArray copy = NewArrayLike(array, array->GetDataType(), Count(SizeOf(box)));
  const ImageExtent shared = Intersection(from, box);
  if (shared != box)
  {
    copy.array->Fill(outside);
  }
  const int components = array->GetNumberOfComponents();
  const auto rowBytes =
    static_cast<std::size_t>(SizeOf(shared).x) * components * array->GetDataTypeSize();
  ForEachRow(shared,
    [&](Int3 at)
    {
      std::memcpy(copy.array->GetVoidPointer(components * OffsetIn(box, at)),
        array->GetVoidPointer(components * OffsetIn(from, at)), rowBytes);
    });
  return copy.array;
}

} // namespace cudafilters
