#include "Common/ImageInput.h"

#include "Core/Error.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkUnsignedCharArray.h>

#include <vector>

namespace cudafilters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

const char* SubjectOf(vtkDataSet* data)
{
  return vtkImageData::SafeDownCast(data) ? "The image" : "The mesh";
}

/// Appends a copy of `prototype` to `arrays` for each numeric array but the ghost array.
void AppendNumericArrays(
  vtkDataSetAttributes* attributes, ChosenArray prototype, std::vector<ChosenArray>& arrays)
{
  for (int i = 0; i < attributes->GetNumberOfArrays(); ++i)
  {
    prototype.array = attributes->GetArray(i);
    if (prototype.array && prototype.array != attributes->GetGhostArray())
    {
      arrays.push_back(prototype);
    }
  }
}

} // namespace

PointGrid ToGrid(const ImageGeometry& geometry)
{
  const auto& [e, o, s, d] = geometry;
  PointGrid grid{ SizeOf(e), { o[0], o[1], o[2] }, { s[0], s[1], s[2] },
    { { d[0], d[3], d[6] }, { d[1], d[4], d[7] }, { d[2], d[5], d[8] } } };
  grid.first = grid.first + grid.Axes() * FirstOf(e).As<double>();
  RequireValid(grid);
  return grid;
}

ImageGeometry ToGeometry(const PointGrid& grid)
{
  const auto& [n, o, s, d] = grid;
  return { { 0, n.x - 1, 0, n.y - 1, 0, n.z - 1 }, { o.x, o.y, o.z }, { s.x, s.y, s.z },
    { d.x.x, d.y.x, d.z.x, d.x.y, d.y.y, d.z.y, d.x.z, d.y.z, d.z.z } };
}

ImageGeometry GeometryOf(vtkImageData* image)
{
  ImageGeometry geometry;
  image->GetExtent(geometry.extent.data());
  image->GetOrigin(geometry.origin.data());
  image->GetSpacing(geometry.spacing.data());
  vtkMatrix3x3::DeepCopy(geometry.direction.data(), image->GetDirectionMatrix());
  return geometry;
}

ImageGeometry GeometryOf(vtkInformation* information)
{
  // vtkInformation::Get leaves the default in place if a key is absent.
  ImageGeometry geometry;
  information->Get(Pipeline::WHOLE_EXTENT(), geometry.extent.data());
  information->Get(vtkDataObject::ORIGIN(), geometry.origin.data());
  information->Get(vtkDataObject::SPACING(), geometry.spacing.data());
  information->Get(vtkDataObject::DIRECTION(), geometry.direction.data());
  return geometry;
}

void SetGeometry(vtkImageData* image, ImageGeometry geometry)
{
  image->SetExtent(geometry.extent.data());
  image->SetOrigin(geometry.origin.data());
  image->SetSpacing(geometry.spacing.data());
  image->SetDirectionMatrix(geometry.direction.data());
}

void SetGeometry(vtkInformation* information, const ImageGeometry& geometry)
{
  information->Set(Pipeline::WHOLE_EXTENT(), geometry.extent.data(), 6);
  information->Set(vtkDataObject::ORIGIN(), geometry.origin.data(), 3);
  information->Set(vtkDataObject::SPACING(), geometry.spacing.data(), 3);
  information->Set(vtkDataObject::DIRECTION(), geometry.direction.data(), 9);
}

vtkDataSetAttributes* AttributesOf(vtkDataSet* data, bool onCells)
{
  return data->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

ChosenArray MakeChosenArray(vtkDataSet* data, bool onCells, vtkDataArray* array)
{
  auto* image = vtkImageData::SafeDownCast(data);
  if (!image)
  {
    return { array, onCells, {} };
  }
  const PointGrid grid = ToGrid(GeometryOf(image));
  return { array, onCells, onCells ? grid.CellCounts() : grid.size };
}

ChosenArray ChooseArray(vtkAlgorithm* filter, vtkImageData* image)
{
  // By default, vtkImageAlgorithm selects the active point scalars.
  return ChooseArray(filter->GetInputArrayInformation(0), image);
}

ChosenArray ArrayNamed(vtkDataSet* data, const char* name, bool onCells, const char* setting)
{
  onCells = AttributesOf(data, onCells)->GetArray(name) ? onCells : !onCells;
  vtkDataArray* array = AttributesOf(data, onCells)->GetArray(name);
  Require(array, SubjectOf(data), " has no numeric array \"", name, "\". Set ", setting,
    " to one of its point or cell arrays, or to none.");
  return MakeChosenArray(data, onCells, array);
}

ChosenArray ChooseArray(vtkInformation* selection, vtkDataSet* data)
{
  const auto onPoints = [&](vtkDataArray* array) { return MakeChosenArray(data, false, array); };
  const auto onCells = [&](vtkDataArray* array) { return MakeChosenArray(data, true, array); };

  const char* name = selection->Get(vtkDataObject::FIELD_NAME());
  const bool isNamed = name && *name != '\0';
  const int attribute = selection->Get(vtkDataObject::FIELD_ATTRIBUTE_TYPE());
  const int association = selection->Get(vtkDataObject::FIELD_ASSOCIATION());
  const auto find = [&](vtkDataSetAttributes* attributes)
  { return isNamed ? attributes->GetArray(name) : attributes->GetAttribute(attribute); };

  vtkDataArray* inPoints = find(data->GetPointData());
  vtkDataArray* inCells = find(data->GetCellData());
  if (inCells && (!inPoints || association == vtkDataObject::FIELD_ASSOCIATION_CELLS))
  {
    return onCells(inCells);
  }
  if (inPoints)
  {
    return onPoints(inPoints);
  }
  Require(!isNamed && attribute == vtkDataSetAttributes::SCALARS, SubjectOf(data),
    " has no numeric array ", isNamed ? Text('"', name, '"') : "in that role",
    ". Choose one of its point or cell arrays.");

  std::vector<ChosenArray> arrays;
  AppendNumericArrays(data->GetPointData(), onPoints(nullptr), arrays);
  AppendNumericArrays(data->GetCellData(), onCells(nullptr), arrays);
  Require(!arrays.empty(), SubjectOf(data), " has no numeric array. Load or compute one first.");
  Require(arrays.size() == 1, SubjectOf(data), " has ", arrays.size(),
    " arrays and no active scalars. Choose one with SetInputArrayToProcess.");
  return arrays[0];
}

} // namespace cudafilters
