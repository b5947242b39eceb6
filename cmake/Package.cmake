# What find_package(CudaFilters) reads, and the archive that cpack makes.

include(CMakePackageConfigHelpers)

file(STRINGS Filters/vtk.module CUDAFILTERS_VTK_COMPONENTS REGEX "VTK::")
list(TRANSFORM CUDAFILTERS_VTK_COMPONENTS REPLACE " *VTK::" "")
set(folder "${PROJECT_BINARY_DIR}/${CUDAFILTERS_CMAKE_DIR}")
configure_file(cmake/CudaFiltersConfig.cmake.in "${folder}/CudaFiltersConfig.cmake" @ONLY)
write_basic_package_version_file("${folder}/CudaFiltersConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${folder}/CudaFiltersConfig.cmake" "${folder}/CudaFiltersConfigVersion.cmake"
  DESTINATION "${CUDAFILTERS_CMAKE_DIR}")
install(FILES CONTRIBUTING.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs Data Examples TYPE DOC PATTERN __pycache__ EXCLUDE)

# A binary fits only the ParaView or VTK that it was built against, so the name tells which.
if(CUDAFILTERS_PARAVIEW)
  set(host "ParaView-${ParaView_VERSION}")
else()
  set(host "VTK-${VTK_VERSION}")
endif()
if(CUDAFILTERS_WITH_CUDA)
  set(backend "CUDA-${CUDAToolkit_VERSION_MAJOR}")
else()
  set(backend CPU)
endif()
set(CPACK_PACKAGE_FILE_NAME
  "CudaFilters-${PROJECT_VERSION}-${host}-${backend}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
include(CPack)
