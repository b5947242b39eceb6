#include "vtkCudaVolumeRepresentation.h"

#include <vtkCudaVolumeMapper.h>

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkCudaVolumeRepresentation);

vtkCudaVolumeRepresentation::vtkCudaVolumeRepresentation()
  : Mapper(vtkCudaVolumeMapper::New())
{
  this->VolumeMapper.TakeReference(this->Mapper);
}

void vtkCudaVolumeRepresentation::SetBackend(int backend)
{
  this->Mapper->SetBackend(backend);
}

void vtkCudaVolumeRepresentation::SetSampleDistance(double distance)
{
  this->Mapper->SetSampleDistance(distance);
}

void vtkCudaVolumeRepresentation::SetSampling(int sampling)
{
  this->Mapper->SetSampling(sampling);
}

void vtkCudaVolumeRepresentation::SetTraversal(int traversal)
{
  this->Mapper->SetTraversal(traversal);
}

void vtkCudaVolumeRepresentation::SetPreIntegration(bool preIntegration)
{
  this->Mapper->SetPreIntegration(preIntegration);
}

void vtkCudaVolumeRepresentation::SetJitter(bool jitter)
{
  this->Mapper->SetJitter(jitter);
}

int vtkCudaVolumeRepresentation::FillInputPortInformation(int port, vtkInformation* information)
{
  // Anything, so that RequestData can say what is wrong with it.
  this->Superclass::FillInputPortInformation(port, information);
  information->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

int vtkCudaVolumeRepresentation::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkDataObject* input = vtkDataObject::GetData(inputs[0]);
  if (!input || vtkImageData::SafeDownCast(input))
  {
    return this->Superclass::RequestData(request, inputs, outputs);
  }
  vtkErrorMacro("CUDA Volume draws a single image, but the input is a "
    << input->GetClassName() << ". Apply Resample To Image first, or choose Volume.");
  const vtkNew<vtkImageData> nothing;
  const vtkNew<vtkInformationVector> standIn;
  standIn->SetNumberOfInformationObjects(1);
  standIn->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(), nothing);
  vtkInformationVector* standIns = standIn;
  return this->Superclass::RequestData(request, &standIns, outputs);
}
