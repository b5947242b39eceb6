#include "vtkPVCudaValuesInformation.h"

#include "Messages.h"

#include <vtkCudaVolumePreset.h>

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>

#include <cmath>

vtkStandardNewMacro(vtkPVCudaValuesInformation);

void vtkPVCudaValuesInformation::CopyFromObject(vtkObject* object)
{
  constexpr double sampleSize = 30000;
  const auto& [name, association, component, port, tuples] = this->Selected;
  auto* source = vtkAlgorithm::SafeDownCast(object);
  const vtkNew<vtkCudaVolumePreset> sampler;
  sampler->SetComponent(component);
  this->Sample->Reset();
  for (vtkDataSet* leaf :
    vtkCompositeDataSet::GetDataSets(source ? source->GetOutputDataObject(port) : nullptr))
  {
    vtkDataSetAttributes* arrays = leaf->GetAttributes(association);
    if (vtkDataArray* values = arrays ? arrays->GetArray(name.c_str()) : nullptr)
    {
      const double share = static_cast<double>(values->GetNumberOfTuples()) / tuples;
      sampler->Sample(values, std::lround(share * sampleSize), this->Sample);
    }
  }
}

void vtkPVCudaValuesInformation::AddInformation(vtkPVInformation* other)
{
  vtkDoubleArray* added = vtkPVCudaValuesInformation::SafeDownCast(other)->Sample;
  this->Sample->InsertTuples(
    this->Sample->GetNumberOfTuples(), added->GetNumberOfTuples(), 0, added);
}

void vtkPVCudaValuesInformation::CopyToStream(vtkClientServerStream* stream)
{
  stream->Reset();
  cudafilters::WriteMessage(stream,
    vtkClientServerStream::InsertArray(
      this->Sample->GetPointer(0), static_cast<int>(this->Sample->GetNumberOfValues())));
}

void vtkPVCudaValuesInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  vtkTypeUInt32 count = 0;
  stream->GetArgumentLength(0, 0, &count);
  this->Sample->SetNumberOfValues(count);
  stream->GetArgument(0, 0, this->Sample->GetPointer(0), count);
}

void vtkPVCudaValuesInformation::CopyParametersToStream(vtkMultiProcessStream& stream)
{
  const auto& [name, association, component, port, tuples] = this->Selected;
  stream << name << association << component << port << tuples;
}

void vtkPVCudaValuesInformation::CopyParametersFromStream(vtkMultiProcessStream& stream)
{
  auto& [name, association, component, port, tuples] = this->Selected;
  stream >> name >> association >> component >> port >> tuples;
}
