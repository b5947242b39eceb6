# Compiler settings, and CUDA where there is an nvcc. Sets CUDAFILTERS_WITH_CUDA.

set(CUDAFILTERS_CUDA AUTO CACHE STRING "Build the CUDA backend: AUTO (where nvcc is found), ON or OFF")
set_property(CACHE CUDAFILTERS_CUDA PROPERTY STRINGS AUTO ON OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Only what a library exports on purpose can then be replaced by a namesake in another.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")

set(CUDAFILTERS_WITH_CUDA OFF)
if(CUDAFILTERS_CUDA)
  # The toolkit's usual folder is often not on PATH.
  find_program(CUDAFILTERS_NVCC nvcc
    HINTS ENV CUDA_HOME ENV CUDA_PATH
    PATHS /usr/local/cuda /opt/cuda
    PATH_SUFFIXES bin)
  mark_as_advanced(CUDAFILTERS_NVCC)
  if(CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
    set(CUDAFILTERS_WITH_CUDA ON)
  elseif(CUDAFILTERS_NVCC)
    set(CMAKE_CUDA_COMPILER "${CUDAFILTERS_NVCC}")
    set(CUDAFILTERS_WITH_CUDA ON)
  elseif(NOT CUDAFILTERS_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "CUDAFILTERS_CUDA is on, but nvcc was not found. "
      "Install the CUDA toolkit, or set CUDA_HOME to its folder.")
  endif()
endif()

if(NOT CUDAFILTERS_WITH_CUDA)
  message(STATUS "CudaFilters: building for the CPU only, because nvcc is missing or turned off")
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Machine code for this machine's GPUs, or else for the H100, and PTX from which a driver can
  # compile for any other.
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capabilities ERROR_QUIET RESULT_VARIABLE failed)
  string(REGEX MATCHALL "(7\\.5|[89]\\.[0-9]|1[0-9]\\.[0-9])" architectures "${capabilities}")
  if(failed OR NOT architectures)
    set(architectures 9.0)
  endif()
  list(REMOVE_DUPLICATES architectures)
  list(TRANSFORM architectures REPLACE "\\.([0-9])" "\\1-real")
  set(CMAKE_CUDA_ARCHITECTURES "75-virtual;${architectures}" CACHE STRING "The GPUs to compile for")
endif()

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr;-lineinfo>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-unknown-pragmas>")
message(STATUS "CudaFilters: building with CUDA ${CUDAToolkit_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")
