#include "vtkCudaResample.h"

#include "Private/ResampleArrays.h"
#include "Private/ResampleGrid.h"
#include "Private/RunGuarded.h"

#include "Core/Error.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkLinearTransform.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include <algorithm>

vtkStandardNewMacro(vtkCudaResample);

namespace
{

using namespace cudafilters;

constexpr int ReferencePort = 1;

static_assert(
  static_cast<int>(resample::Kernel::Lanczos) == vtkCudaResample::INTERPOLATION_LANCZOS);
static_assert(static_cast<int>(resample::Border::Repeat) == vtkCudaResample::BORDER_REPEAT);

/// Null unless the method is Reference and there is one.
vtkInformation* ReferenceOf(vtkCudaResample* filter, vtkInformationVector** inputs)
{
  return filter->GetResizeMethod() == vtkCudaResample::RESIZE_REFERENCE
    ? inputs[ReferencePort]->GetInformationObject(0)
    : nullptr;
}

/// Empty for bad input or settings, which RequestData will meet again and report.
ImageGeometry AnnouncedGeometry(vtkCudaResample* filter, vtkInformationVector** inputs)
try
{
  const int method = filter->GetResizeMethod();
  const bool sizeNeedsSpacing = filter->GetAxisAligned() ||
    method == vtkCudaResample::RESIZE_ISOTROPIC || method == vtkCudaResample::RESIZE_OUTPUT_SPACING;
  vtkInformation* source = inputs[0]->GetInformationObject(0);
  const ImageGeometry input = sizeNeedsSpacing ? TrueGeometryOf(source) : GeometryOf(source);
  vtkInformation* information = ReferenceOf(filter, inputs);
  const auto reference = information ? std::optional(TrueGeometryOf(information)) : std::nullopt;
  return input.IsEmpty() || (reference && reference->IsEmpty())
    ? ImageGeometry{}
    : PlanGrid(filter, input, reference).geometry;
}
catch (const Error&)
{
  return {};
}

ArraySettings SettingsOf(vtkCudaResample* filter)
{
  const int type = filter->GetOutputScalarType();
  Require(type == vtkCudaResample::OUTPUT_TYPE_INPUT || type == VTK_FLOAT || type == VTK_DOUBLE,
    "OutputScalarType is ", type, ". Set it to the input's type, VTK_FLOAT or VTK_DOUBLE.");
  ArraySettings settings{ { static_cast<resample::Kernel>(filter->GetInterpolationMode()),
                            filter->GetCubicA(), filter->GetPrefilter(), filter->GetAntialiasing(),
                            static_cast<resample::Border>(filter->GetBorderMode()) },
    filter->GetFillValue(), type, {} };
  for (int i = 0; i < filter->GetNumberOfLabelArrays(); ++i)
  {
    settings.labels.emplace_back(filter->GetLabelArray(i));
  }
  return settings;
}

template <class T>
void PrintTriple(ostream& os, vtkIndent indent, const char* name, const T* values)
{
  os << indent << name << ": " << values[0] << " " << values[1] << " " << values[2] << "\n";
}

} // namespace

vtkCudaResample::vtkCudaResample()
{
  this->SetNumberOfInputPorts(2);
}

vtkCudaResample::~vtkCudaResample() = default;

void vtkCudaResample::SetReferenceData(vtkImageData* reference)
{
  this->SetInputData(ReferencePort, reference);
}

void vtkCudaResample::SetReferenceConnection(vtkAlgorithmOutput* reference)
{
  this->SetInputConnection(ReferencePort, reference);
}

void vtkCudaResample::SetTransform(vtkLinearTransform* transform)
{
  vtkSetSmartPointerBodyMacro(Transform, vtkLinearTransform, transform);
}

vtkLinearTransform* vtkCudaResample::GetTransform()
{
  return this->Transform;
}

void vtkCudaResample::AddLabelArray(const char* name)
{
  if (name && *name != '\0' &&
    std::count(this->LabelArrays.begin(), this->LabelArrays.end(), name) == 0)
  {
    this->LabelArrays.emplace_back(name);
    this->Modified();
  }
}

void vtkCudaResample::ClearLabelArrays()
{
  if (!this->LabelArrays.empty())
  {
    this->LabelArrays.clear();
    this->Modified();
  }
}

int vtkCudaResample::GetNumberOfLabelArrays()
{
  return static_cast<int>(this->LabelArrays.size());
}

const char* vtkCudaResample::GetLabelArray(int index)
{
  return index >= 0 && index < this->GetNumberOfLabelArrays() ? this->LabelArrays[index].c_str()
                                                              : nullptr;
}

vtkMTimeType vtkCudaResample::GetMTime()
{
  return std::max(this->Superclass::GetMTime(), this->Transform ? this->Transform->GetMTime() : 0);
}

int vtkCudaResample::FillInputPortInformation(int port, vtkInformation* information)
{
  information->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port == ReferencePort ? 1 : 0);
  return this->Superclass::FillInputPortInformation(port, information);
}

int vtkCudaResample::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  this->Superclass::RequestInformation(request, inputs, outputs);
  vtkInformation* output = outputs->GetInformationObject(0);
  SetGeometry(output, AnnouncedGeometry(this, inputs));
  if (this->OutputScalarType == VTK_FLOAT || this->OutputScalarType == VTK_DOUBLE)
  {
    vtkDataObject::SetPointDataActiveScalarInfo(output, this->OutputScalarType, -1);
  }
  return 1;
}

int vtkCudaResample::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* /*outputs*/)
{
  return RequestWholeImage(inputs[0]) && RequestWholeImage(inputs[ReferencePort]);
}

int vtkCudaResample::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkImageData* input = vtkImageData::GetData(inputs[0]);
  vtkImageData* output = vtkImageData::GetData(outputs);
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      vtkInformation* information = ReferenceOf(this, inputs);
      const auto reference =
        information ? std::optional(WholeGeometryOf(information)) : std::nullopt;
      if (reference && reference->IsEmpty())
      {
        return;
      }
      const ResampleGrid grid =
        PlanGrid(this, WholeGeometryOf(inputs[0]->GetInformationObject(0)), reference);
      output->GetFieldData()->PassData(input->GetFieldData());
      ResampleArrays(executor, SettingsOf(this),
        { { input->GetPointData(), output->GetPointData(), grid.points, HiddenBits(false) },
          { input->GetCellData(), output->GetCellData(), grid.cells, HiddenBits(true) } });
      // Only now that the size is known to fit: VTK tabulates the coordinates along each axis.
      SetGeometry(output, grid.geometry);
      if (!resample::Overlaps(grid.points))
      {
        vtkWarningMacro("The output's grid does not overlap the image, so it holds only FillValue. "
                        "Check the origins and the Transform.");
      }
    });
}

void vtkCudaResample::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "ResizeMethod: " << this->ResizeMethod << "\n";
  PrintTriple(os, indent, "MagnificationFactors", this->MagnificationFactors);
  PrintTriple(os, indent, "OutputDimensions", this->OutputDimensions);
  PrintTriple(os, indent, "OutputSpacing", this->OutputSpacing);
  os << indent << "Alignment: " << this->Alignment << "\n";
  os << indent << "AxisAligned: " << this->AxisAligned << "\n";
  os << indent << "Transform: " << this->Transform.Get() << "\n";
  os << indent << "FillValue: " << this->FillValue << "\n";
  os << indent << "InterpolationMode: " << this->InterpolationMode << "\n";
  os << indent << "CubicA: " << this->CubicA << "\n";
  os << indent << "Prefilter: " << this->Prefilter << "\n";
  os << indent << "Antialiasing: " << this->Antialiasing << "\n";
  os << indent << "BorderMode: " << this->BorderMode << "\n";
  os << indent << "OutputScalarType: " << this->OutputScalarType << "\n";
  for (const std::string& name : this->LabelArrays)
  {
    os << indent << "LabelArray: " << name << "\n";
  }
}
