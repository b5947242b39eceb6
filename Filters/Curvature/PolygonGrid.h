// An unstructured grid that is a surface already, as Clip, Threshold and many readers make.
#pragma once

#include <vtkSmartPointer.h>

class vtkDataSet;
class vtkPolyData;

namespace cudafilters
{

/// Polygonal data that shares the points, cells and arrays of `input`, if that is a valid
/// unstructured grid of triangles, quads and polygons, without ghosts or unused points. Otherwise
/// null. VTK's surface filter would copy them all.
vtkSmartPointer<vtkPolyData> AsPolygons(vtkDataSet* input);

} // namespace cudafilters
