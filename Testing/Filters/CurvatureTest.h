#pragma once

#include "FilterTest.h"
#include "Meshes.h"

#include <vtkCudaCurvature.h>

#include <vtkAppendPolyData.h>
#include <vtkFlyingEdges3D.h>

#include <numeric>

namespace cudafilters::test
{

class CurvatureTest : public FilterTest
{
protected:
  using Setup = std::function<void(vtkCudaCurvature*)>;

  static vtkSmartPointer<vtkPolyData> Measure(vtkDataSet* mesh, const Setup& setup = {})
  {
    const auto filter = Make<vtkCudaCurvature>(mesh);
    if (setup)
    {
      setup(filter);
    }
    return Updated(filter);
  }

  static void Fit(vtkCudaCurvature* filter) { filter->SetMethodToFit(); }
  static void Discrete(vtkCudaCurvature* filter) { filter->SetMethodToDiscrete(); }
};

inline std::vector<double> Maxima(vtkDataSet* output)
{
  return PointValues(output, "Maximum_Curvature");
}

inline std::vector<double> Minima(vtkDataSet* output)
{
  return PointValues(output, "Minimum_Curvature");
}

inline std::vector<double> Means(vtkDataSet* output)
{
  return PointValues(output, "Mean_Curvature");
}

inline std::vector<double> Gaussians(vtkDataSet* output)
{
  return PointValues(output, "Gauss_Curvature");
}

inline bool HasFlag(vtkDataSet* output, vtkIdType point, int flag)
{
  return (static_cast<int>(output->GetPointData()->GetArray("Curvature_Flags")->GetTuple1(point)) &
           flag) != 0;
}

inline Point VectorOf(vtkDataSet* output, const char* name, vtkIdType point)
{
  Point vector{};
  output->GetPointData()->GetArray(name)->GetTuple(point, vector.data());
  return vector;
}

/// A percentile of `values`, or infinity if there are none, so that an upper bound on it fails.
inline double Percentile(std::vector<double> values, std::size_t percent)
{
  std::sort(values.begin(), values.end());
  return values.empty() ? HUGE_VAL : values[(values.size() - 1) * percent / 100];
}

/// An image of `field` over a cube, with `size` points along x and y. Its slices are `thickness`
/// times as far apart.
inline vtkSmartPointer<vtkImageData> SampledField(
  int size, double from, double to, const std::function<double(Point)>& field, int thickness = 1)
{
  const int slices = (size - 1) / thickness + 1;
  const auto image = MakeImage(
    { size, size, slices }, std::vector<float>(static_cast<std::size_t>(size) * size * slices));
  const double spacing = (to - from) / (size - 1);
  image->SetOrigin(from, from, from);
  image->SetSpacing(spacing, spacing, thickness * spacing);
  for (vtkIdType id = 0; id < image->GetNumberOfPoints(); ++id)
  {
    image->GetPointData()->GetScalars()->SetTuple1(id, field(PointOf(image, id)));
  }
  return image;
}

/// The zero contour of an image. It encloses the positive values.
inline vtkSmartPointer<vtkPolyData> Contour(vtkImageData* image)
{
  vtkNew<vtkFlyingEdges3D> contour;
  contour->SetInputData(image);
  contour->SetValue(0, 0);
  contour->ComputeNormalsOff();
  return Updated(contour);
}

/// The contour of a mask of unit voxels, which reaches `extent` from the origin.
inline vtkSmartPointer<vtkPolyData> ContourOfMask(
  int extent, const std::function<bool(Point)>& isInside)
{
  return Contour(
    SampledField(2 * extent + 1, -extent, extent, [&](Point p) { return isInside(p) ? 1 : -1; }));
}

/// The 95th percentile of the larger error of the two principal curvatures, in % of the largest.
inline double TorusError(vtkPolyData* maximaFrom, vtkPolyData* minimaFrom)
{
  const auto maxima = Maxima(maximaFrom);
  const auto minima = Minima(minimaFrom);
  std::vector<double> errors;
  for (vtkIdType id = 0; id < maximaFrom->GetNumberOfPoints(); ++id)
  {
    const Point p = PointOf(maximaFrom, id);
    const double out = std::hypot(p[0], p[1]) - 1;
    const double cosine = out / std::hypot(out, p[2]);
    errors.push_back(100 * TubeRadius *
      std::max(std::abs(maxima[id] - 1 / TubeRadius),
        std::abs(minima[id] - cosine / (1 + TubeRadius * cosine))));
  }
  return Percentile(errors, 95);
}

inline double TorusError(vtkPolyData* output)
{
  return TorusError(output, output);
}

inline double Total(const std::vector<double>& values)
{
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Appends the meshes, keeping their points in order.
inline vtkSmartPointer<vtkPolyData> AppendMeshes(
  const std::vector<vtkSmartPointer<vtkPolyData>>& meshes)
{
  vtkNew<vtkAppendPolyData> append;
  for (const auto& mesh : meshes)
  {
    append->AddInputData(mesh);
  }
  return Updated(append);
}

} // namespace cudafilters::test
