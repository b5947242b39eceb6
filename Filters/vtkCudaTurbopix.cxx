#include "vtkCudaTurbopix.h"

#include "Private/Arrays.h"
#include "Private/ImageInput.h"
#include "Private/RunGuarded.h"

#include "Turbopix/Turbopix.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkCudaTurbopix);

namespace
{

using namespace cudafilters;

turbopix::Results AddResults(vtkImageData* output, const ChosenArray& source)
{
  vtkDataSetAttributes* data =
    output->GetAttributes(source.onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
  const Index pixels = Count(source.size);
  const OutputArray means = NewArrayLike(source.array, StoredType(source.array), pixels);
  means.array->SetName("Superpixel_Mean");
  const turbopix::Results results{ AddArray<std::int32_t>(data, "Superpixel_Id", pixels),
    AddArray<std::uint8_t>(data, "Superpixel_Boundary", pixels),
    AddArray<std::int32_t>(data, "Superpixel_Size", pixels), means.values };
  data->SetActiveAttribute(data->AddArray(means.array), vtkDataSetAttributes::SCALARS);
  return results;
}

} // namespace

int vtkCudaTurbopix::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* /*outputs*/)
{
  return RequestWholeImage(inputs[0]);
}

int vtkCudaTurbopix::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkImageData* input = vtkImageData::GetData(inputs[0]);
  vtkImageData* output = vtkImageData::GetData(outputs);
  this->NumberOfOutputSuperpixels = 0;
  return RunGuarded(this, input, outputs,
    [&](Executor& executor)
    {
      const PointGrid grid = WholeGridOf(inputs[0]);
      const ChosenArray source = ChooseArray(this, input);
      const InputArray pixels(source.array, Count(source.size));
      const turbopix::Parameters parameters{ this->NumberOfSuperpixels, this->Compactness,
        this->Smoothing, this->Alpha, this->Beta, this->MaximumIterations };
      output->ShallowCopy(input);
      this->NumberOfOutputSuperpixels = turbopix::Run(executor,
        { pixels.View(), source.size, grid.spacing }, parameters, AddResults(output, source));
    });
}

void vtkCudaTurbopix::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "NumberOfSuperpixels: " << this->NumberOfSuperpixels << "\n";
  os << indent << "Compactness: " << this->Compactness << "\n";
  os << indent << "Smoothing: " << this->Smoothing << "\n";
  os << indent << "Alpha: " << this->Alpha << "\n";
  os << indent << "Beta: " << this->Beta << "\n";
  os << indent << "MaximumIterations: " << this->MaximumIterations << "\n";
  os << indent << "NumberOfOutputSuperpixels: " << this->NumberOfOutputSuperpixels << "\n";
}
