vtk_module_add_module(CudaFilters::Reports
  CLASSES
    vtkPVCudaDeviceInformation
    vtkPVCudaPixelInformation
    vtkPVCudaRunInformation
    vtkPVCudaValuesInformation)
