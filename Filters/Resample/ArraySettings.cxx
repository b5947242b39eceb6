#include "ArraySettings.h"

#include "Common/HiddenPixels.h"
#include "Common/SuperpixelNames.h"
#include "ResampleGrid.h"
#include "vtkCudaResample.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>

#include <algorithm>

namespace cudafilters
{

using resample::Role;

Role ArraySettings::RoleOf(const ArrayDescription& array) const
{
  const auto is = [&](int attribute) { return (array.attributeBits >> attribute & 1) != 0; };
  if (array.IsGhostArray() || array.name == ValidPointMaskName)
  {
    return Role::Flags;
  }
  if (is(vtkDataSetAttributes::PEDIGREEIDS) ||
    std::count(TurbopixLabelNames.begin(), TurbopixLabelNames.end(), array.name) > 0 ||
    std::count(labels.begin(), labels.end(), array.name) > 0)
  {
    return Role::Labels;
  }
  for (const auto& [attribute, role] : { std::pair(vtkDataSetAttributes::NORMALS, Role::Normals),
         std::pair(vtkDataSetAttributes::VECTORS, Role::Vectors),
         std::pair(vtkDataSetAttributes::TENSORS, Role::Tensors) })
  {
    if (is(attribute))
    {
      return role;
    }
  }
  return is(vtkDataSetAttributes::SCALARS) || array.type == VTK_UNSIGNED_CHAR ? Role::Colors
                                                                              : Role::Values;
}

int ArraySettings::OutputTypeOf(const ArrayDescription& array) const
{
  const Role role = RoleOf(array);
  if (TakesArgmax(*this, role, array.components))
  {
    const double outside = FillValueFor(*this, role, array.components);
    const bool needsMore =
      outside < 0 || Max<double>(array.components - 1, outside) > VTK_UNSIGNED_CHAR_MAX;
    return needsMore ? VTK_INT : VTK_UNSIGNED_CHAR;
  }
  // Labels keep their type under any OutputScalarType, since float could merge two of them.
  return outputType < 0 || role == Role::Labels || role == Role::Flags ? array.type : outputType;
}

int ArraySettings::OutputComponentsOf(const ArrayDescription& array) const
{
  return TakesArgmax(*this, RoleOf(array), array.components) ? 1 : array.components;
}

ArraySettings ArraySettingsOf(vtkCudaResample* filter)
{
  const int type = filter->GetOutputScalarType();
  Require(type == vtkCudaResample::OUTPUT_TYPE_INPUT || type == VTK_FLOAT || type == VTK_DOUBLE,
    "OutputScalarType is ", type, ". Set it to the input's type, VTK_FLOAT or VTK_DOUBLE.");
  ArraySettings settings{ SettingsOf(filter), type, {}, filter->GetComputeValidPointMask() };
  for (int i = 0; i < filter->GetNumberOfLabelArrays(); ++i)
  {
    settings.labels.emplace_back(filter->GetLabelArray(i));
  }
  return settings;
}

void CheckAgainstArrays(Run& run, const ArraySettings& settings, vtkDataObject* input)
{
  std::vector<ArrayDescription> arrays;
  for (vtkDataSet* data : vtkCompositeDataSet::GetDataSets<vtkDataSet>(input))
  {
    const std::vector<ArrayDescription> own = NumericArraysOf(data);
    arrays.insert(arrays.end(), own.begin(), own.end());
  }
  const auto hasAny = [&](auto fits)
  { return run.GetRanks().Any(std::any_of(arrays.begin(), arrays.end(), fits)); };
  for (const std::string& label : settings.labels)
  {
    Require(hasAny([&](const ArrayDescription& array) { return array.name == label; }),
      "The image has no numeric array \"", label, "\". Take it off the label arrays.");
  }
  const auto warnUnless = [&](bool isOn, auto isFit, const char* warning)
  {
    if (isOn &&
      !hasAny([&](const ArrayDescription& array)
        { return isFit(settings.RoleOf(array), array.components); }))
    {
      run.Warn(warning);
    }
  };
  warnUnless(settings.weightsByAlpha, resample::HasAlpha,
    "AlphaWeighting does nothing, since neither the active scalars nor an array of bytes has "
    "two or four components.");
  warnUnless(
    settings.transformsVectors, [](Role role, int) { return resample::HasDirection(role); },
    "TransformVectors does nothing, since the input has no active vectors, normals or tensors.");
  warnUnless(
    settings.reduction != resample::Reduction::None,
    [&](Role role, int components) { return TakesArgmax(settings, role, components); },
    "Reduce does nothing, since no interpolated array has several components.");
}

} // namespace cudafilters
