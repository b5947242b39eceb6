#include "PolygonGrid.h"

#include "Common/Arrays.h"
#include "Common/Cells.h"

#include "Core/Atomic.h"
#include "Core/ParallelFor.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>

namespace cudafilters
{
namespace
{

bool IsPolygon(std::uint8_t type, Index size)
{
  return (type == VTK_TRIANGLE && size == 3) || (type == VTK_QUAD && size == 4) ||
    (type == VTK_POLYGON && size >= 3);
}

/// Whether all cells are polygons with valid point ids, and use all points.
template <class Id>
bool ArePolygons(
  Span<const std::uint8_t> types, Span<const Id> offsets, Span<const Id> ids, Index points)
{
  std::vector<std::uint8_t> usedBuffer(points);
  const Span<std::uint8_t> isUsed = WritableSpanOf(usedBuffer);
  int hasFault = offsets[0] != 0 || offsets[types.Size()] != ids.Size() ? 1 : 0;
  ParallelForOnHost(types.Size(),
    [=, &hasFault](Index cell)
    {
      bool isValid = offsets[cell] >= 0 && offsets[cell + 1] >= offsets[cell] &&
        offsets[cell + 1] <= ids.Size() &&
        IsPolygon(types[cell], offsets[cell + 1] - offsets[cell]);
      for (Index k = offsets[cell]; isValid && k < offsets[cell + 1]; ++k)
      {
        isValid = ids[k] >= 0 && ids[k] < points;
        if (isValid && AtomicLoad(isUsed[ids[k]]) == 0)
        {
          AtomicStore<std::uint8_t>(isUsed[ids[k]], 1);
        }
      }
      if (!isValid)
      {
        AtomicSetFlag(hasFault);
      }
    });
  return hasFault == 0 && std::count(isUsed.begin(), isUsed.end(), 0) == 0;
}

} // namespace

vtkSmartPointer<vtkPolyData> AsPolygons(vtkDataSet* input)
{
  auto* grid = vtkUnstructuredGrid::SafeDownCast(input);
  if (!grid || grid->GetNumberOfCells() == 0 || grid->GetCellGhostArray() ||
    grid->GetPointGhostArray() || !CellTypesOf(grid) ||
    CellTypesOf(grid)->GetNumberOfValues() != grid->GetNumberOfCells())
  {
    return nullptr;
  }
  RequireFullArrays(grid);
  const InputArray types(CellTypesOf(grid));
  const InputArray offsets(grid->GetCells()->GetOffsetsArray());
  const InputArray ids(grid->GetCells()->GetConnectivityArray());
  const auto arePolygons = [&](auto* firstId)
  {
    using Id = Pointee<decltype(firstId)>;
    if constexpr (std::is_integral_v<Id> && std::is_signed_v<Id> && sizeof(Id) >= sizeof(int))
    {
      return types.View().Holds<std::uint8_t>() && offsets.View().Holds<Id>() &&
        ArePolygons(types.View().Values<std::uint8_t>(), offsets.View().Values<Id>(),
          ids.View().Values<Id>(), grid->GetNumberOfPoints());
    }
    return false;
  };
  if (!std::visit(arePolygons, ids.View().data))
  {
    return nullptr;
  }
  auto surface = vtkSmartPointer<vtkPolyData>::New();
  surface->SetPoints(grid->GetPoints());
  surface->SetPolys(grid->GetCells());
  surface->GetPointData()->ShallowCopy(grid->GetPointData());
  surface->GetCellData()->ShallowCopy(grid->GetCellData());
  surface->GetFieldData()->ShallowCopy(grid->GetFieldData());
  return surface;
}

} // namespace cudafilters
