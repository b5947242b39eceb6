# The package cudafilters: VTK's wrappers of the module, and the sources beside this file.
vtk_module_wrap_python(
  MODULES CudaFilters::Filters
  TARGET CudaFilters::Python
  PYTHON_PACKAGE cudafilters
  MODULE_DESTINATION "${CUDAFILTERS_PYTHON_DIR}"
  LIBRARY_DESTINATION "${CMAKE_INSTALL_LIBDIR}"
  CMAKE_DESTINATION "${CUDAFILTERS_CMAKE_DIR}"
  INSTALL_EXPORT CudaFiltersPython
  INSTALL_HEADERS OFF
  BUILD_STATIC OFF)

set(package "${CUDAFILTERS_PYTHON_DIR}/cudafilters")
configure_file(cudafilters/__init__.py "${PROJECT_BINARY_DIR}/${package}/__init__.py" COPYONLY)
install(FILES cudafilters/__init__.py DESTINATION "${package}")
