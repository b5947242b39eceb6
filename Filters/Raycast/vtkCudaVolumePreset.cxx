#include "vtkCudaVolumePreset.h"

#include "Common/Arrays.h"
#include "Common/ImageInput.h"
#include "VolumeAppearance.h"

#include "Core/CpuExecutor.h"
#include "Core/Execution.h"
#include "Raycast/ChannelLook.h"
#include "Raycast/Presets.h"
#include "Raycast/Raycast.h"
#include "Raycast/SceneSetup.h"

#include <vtkColorTransferFunction.h>
#include <vtkContourValues.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkPiecewiseFunction.h>
#include <vtkPointData.h>
#include <vtkVolumeProperty.h>

vtkStandardNewMacro(vtkCudaVolumePreset);

namespace
{

using namespace cudafilters;

raycast::ChannelStatistics StatisticsOf(vtkDataArray* values, int component)
{
  const int chosen = ComponentOrMagnitude(component, values->GetNumberOfComponents());
  const InputArray array(values);
  CpuExecutor executor;
  return raycast::Measure(executor, { { { array.View(), chosen } }, {} })[0];
}

/// The statistics of a sample and its range, without fill values.
raycast::ChannelStatistics WithoutFillValues(const raycast::ChannelStatistics& all)
{
  if (!raycast::FindFillValues(all.range, all.distribution))
  {
    return all;
  }
  std::vector<double> values = all.distribution.Sample();
  values.insert(values.end(), { all.range.low, all.range.high });
  CpuExecutor executor;
  return raycast::Measure(executor,
    { { { SpanOf(values) } }, { static_cast<int>(values.size()), 1, 1 }, {},
      raycast::ValueRole::WithFillValues })[0];
}

/// The preset's points, extended to the ends of the range for an editor. A mapper sees the fill
/// values as they are, so what lies above the valid values is made clear.
std::vector<raycast::ControlPoint> PointsOver(
  std::vector<raycast::ControlPoint> points, Range valid, Range all)
{
  const auto extended = [](raycast::ControlPoint point, double value)
  {
    point.value = value;
    return point;
  };
  if (valid.low < points.front().value)
  {
    points.insert(points.begin(), extended(points.front(), valid.low));
  }
  if (valid.high > points.back().value)
  {
    points.push_back(extended(points.back(), valid.high));
  }
  if (all.high > valid.high)
  {
    constexpr double margin = 0.01;
    points.push_back(extended(points.back(), points.back().value + margin * valid.Width()));
    points.back().opacity = 0;
  }
  return points;
}

} // namespace

bool vtkCudaVolumePreset::Fit(
  vtkVolumeProperty* property, vtkImageData* image, vtkDataArray* values)
{
  try
  {
    Require(property && image, "Fit needs a volume property and an image. Give it both.");
    values = values ? values : image->GetPointData()->GetScalars();
    Require(values, "The image has no point scalars. Pass the array to fit to.");
    const PointGrid grid = ToGrid(GeometryOf(image));
    raycast::RequireVolume(grid);
    const raycast::ChannelStatistics all = StatisticsOf(values, this->Component);
    const raycast::ChannelStatistics valid = WithoutFillValues(all);
    const raycast::PresetLook look = FitPreset(static_cast<raycast::Preset>(this->Preset),
      static_cast<raycast::Blend>(this->BlendMode), valid, grid);

    const vtkNew<vtkColorTransferFunction> colors;
    const vtkNew<vtkPiecewiseFunction> opacities;
    for (const auto& [value, color, opacity] : PointsOver(look.points, valid.range, all.range))
    {
      colors->AddRGBPoint(value, color.x, color.y, color.z);
      opacities->AddPoint(value, opacity);
    }
    property->SetColor(colors);
    property->SetScalarOpacity(opacities);
    property->SetScalarOpacityUnitDistance(look.unitDistance);
    property->SetInterpolationTypeToLinear();
    property->SetShade(look.material.shaded ? 1 : 0);
    property->SetAmbient(look.material.ambient);
    property->SetDiffuse(look.material.diffuse);
    property->SetSpecular(look.material.specular);
    property->SetSpecularPower(look.material.specularPower);
    property->GetIsoSurfaceValues()->SetNumberOfContours(1);
    property->GetIsoSurfaceValues()->SetValue(0, look.isoValue);
    return true;
  }
  catch (const std::exception&)
  {
    vtkErrorMacro(<< CurrentExceptionMessage());
    return false;
  }
}

void vtkCudaVolumePreset::Sample(vtkDataArray* values, vtkIdType count, vtkDoubleArray* sample)
{
  try
  {
    Require(values && sample, "Sample needs two arrays. Give it both.");
    const raycast::ChannelStatistics statistics = StatisticsOf(values, this->Component);
    if (statistics.distribution.Sample().empty())
    {
      return;
    }
    sample->InsertNextValue(statistics.range.low);
    sample->InsertNextValue(statistics.range.high);
    for (vtkIdType i = 0; i < count; ++i)
    {
      sample->InsertNextValue(statistics.distribution.Quantile(
        (static_cast<double>(i) + 0.5) / static_cast<double>(count)));
    }
  }
  catch (const std::exception&)
  {
    vtkErrorMacro(<< CurrentExceptionMessage());
  }
}

void vtkCudaVolumePreset::GetDefaultChannelColor(int channel, double rgb[3])
{
  const Double3 color = raycast::DefaultChannelColor(Max(channel, 0));
  std::tie(rgb[0], rgb[1], rgb[2]) = std::tie(color.x, color.y, color.z);
}

void vtkCudaVolumePreset::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Preset: " << this->Preset << "\n";
  os << indent << "BlendMode: " << this->BlendMode << "\n";
  os << indent << "Component: " << this->Component << "\n";
}
