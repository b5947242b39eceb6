vtk_module_add_module(CudaFilters::Filters
  CLASSES
    vtkCudaCurvature
    vtkCudaDeviceInfo
    vtkCudaResample
    vtkCudaRunReport
    vtkCudaTurbopix
    vtkCudaVolumeMapper
    vtkCudaVolumeRaycast
  NOWRAP_HEADERS
    vtkCudaBackend.h
    vtkCudaRaycastSettings.h
  SOURCES
    Private/Arrays.cxx
    Private/DirectionLines.cxx
    Private/ImageInput.cxx
    Private/ResampleArrays.cxx
    Private/ResampleGrid.cxx
    Private/ResidentVolume.cxx
    Private/RunGuarded.cxx
    Private/VolumeAppearance.cxx
    Private/VolumeCamera.cxx
    Private/VolumePresets.cxx
    Private/VolumeSurroundings.cxx
    Private/WindowCompositor.cxx)

vtk_module_link(CudaFilters::Filters PRIVATE "$<BUILD_INTERFACE:CudaFilters::Kernels>")
vtk_module_include(CudaFilters::Filters PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
# The static CUDA runtime stays private, so that it cannot clash with one that the host has loaded.
vtk_module_link_options(CudaFilters::Filters PRIVATE "LINKER:--exclude-libs,ALL")
