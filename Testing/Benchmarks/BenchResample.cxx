#include "Measure.h"
#include "Support/Scenes.h"
#include "Support/VtkData.h"

#include "Core/Error.h"

#include <vtkCudaResample.h>

#include <vtkImageInterpolator.h>
#include <vtkImageResize.h>
#include <vtkNew.h>

namespace cudafilters::bench
{
namespace
{

template <class T>
void Enlarge(const char* type, std::array<int, 3> size, int factor, int runs)
{
  const auto [x, y, z] = size;
  const auto image = test::MakeImage(size, test::Noise<T>(std::int64_t{ x } * y * z, 0, 255));
  std::array<double, 3> factors{ 1.0 * factor, 1.0 * factor, z > 1 ? factor : 1.0 };

  vtkNew<vtkCudaResample> filter;
  filter->SetInputData(image);
  filter->SetResizeMethodToMagnificationFactors();
  filter->SetMagnificationFactors(factors.data());
  filter->SetInterpolationModeToCubic();
  const Measurement ours = MeasureUpdate(runs, filter, filter->GetRunReport());

  vtkNew<vtkImageInterpolator> cubic;
  cubic->SetInterpolationModeToCubic();
  vtkNew<vtkImageResize> stock;
  stock->SetInputData(image);
  stock->SetInterpolator(cubic);
  stock->SetResizeMethodToMagnificationFactors();
  stock->SetMagnificationFactors(factors.data());
  PrintRow(Text(x, " × ", y, z > 1 ? Text(" × ", z) : "", ' ', type, ", × ", factor), ours,
    "vtkImageResize", MeasureUpdate(runs, stock));
}

} // namespace

void Resample(int shrink)
{
  PrintHeading("Cubic resampling");
  Enlarge<float>("float", { 256 / shrink, 256 / shrink, 256 / shrink }, 2, 15);
  Enlarge<std::uint8_t>("uint8", { 4048 / shrink, 4120 / shrink, 1 }, 2, 15);
  Enlarge<std::uint8_t>("uint8", { 4048 / shrink, 4120 / shrink, 1 }, 4, 15);
  Enlarge<std::uint8_t>("uint8", { 512 / shrink, 512 / shrink, 1 }, 2, 101);
}

} // namespace cudafilters::bench
