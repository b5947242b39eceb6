// Passes the arrays of a vtkPolyData to the curvature kernels, as input and as output.
#pragma once

#include "Common/Arrays.h"

#include "Curvature/Curvature.h"

#include <optional>
#include <vector>

class vtkCellArray;
class vtkPolyData;

namespace cudafilters
{

/// The kernels' settings, and those that choose the VTK filter's outputs.
struct CurvatureSettings : curvature::Settings
{
  bool withDescriptors;
  int directionLineCount;
  bool withCrestLines;
  bool withNormals = false; ///< for a point cloud that has none
};

/// A vtkPolyData as the kernels read it. The surface must have points.
class InputMesh
{
public:
  explicit InputMesh(vtkPolyData* surface);

  curvature::Mesh View() const;

private:
  struct Cells
  {
    explicit Cells(vtkCellArray* cells);
    curvature::Cells View() const;

    InputArray offsets;
    InputArray connectivity;
  };

  InputArray points_;
  Cells polygons_;
  Cells strips_;
  std::optional<InputArray> normals_;
};

/// Whether there are polygons or strips. Without any, the points are a cloud.
bool HasPolygons(vtkPolyData* surface);

/// The normals of a cloud: the active ones, or else an array named Normals. Null if it has none.
vtkDataArray* NormalsOfCloud(vtkPolyData* surface);

/// Adds to `output` the point arrays that the method computes, and returns views for filling them.
curvature::Results AddCurvatureArrays(vtkPolyData* output, const CurvatureSettings& settings);

/// Whether any point of `output` has an estimate. Its curvature arrays must have been filled.
bool HasAnyEstimate(vtkPolyData* output, curvature::Method method);

/// The array in `results` that holds `quantity`.
Span<double> ArrayOf(const curvature::Results& results, curvature::Quantity quantity);

/// The bytes of each array in `results` that is not empty.
std::vector<Span<char>> BytesOf(const curvature::Results& results);

/// Copies the estimates at `ids` to the points of `to`, which has the same arrays. A point's area
/// and angle defect must be counted once: they go along only where `isUnclaimed` is 1, and clear
/// it.
void CopyEstimates(const curvature::Results& from, const std::vector<vtkIdType>& ids,
  std::vector<std::uint8_t>& isUnclaimed, const curvature::Results& to);

} // namespace cudafilters
