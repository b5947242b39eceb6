#include "vtkCudaDeviceInfo.h"

#include "Core/Backend.h"
#include "Core/Error.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkCudaDeviceInfo);

bool vtkCudaDeviceInfo::Query()
{
  this->DeviceName.clear();
  this->Problem.clear();
  try
  {
    this->DeviceName =
      cudafilters::ChooseBackend(cudafilters::Backend::Cuda).executor->DeviceName();
  }
  catch (const cudafilters::Error& error)
  {
    this->Problem = error.what();
  }
  return this->Problem.empty();
}

void vtkCudaDeviceInfo::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "DeviceName: " << this->DeviceName << "\n";
  os << indent << "Problem: " << this->Problem << "\n";
}
