# Finds ParaView and with it its VTK, or else plain VTK. Sets CUDAFILTERS_WITH_GUI.

option(CUDAFILTERS_PARAVIEW "Build the ParaView plugin; without it, plain VTK is enough" ON)
set(CUDAFILTERS_GUI AUTO CACHE STRING
  "Build the plugin's Qt part: AUTO (where ParaView's window can start), ON or OFF")
set_property(CACHE CUDAFILTERS_GUI PROPERTY STRINGS AUTO ON OFF)

set(CUDAFILTERS_WITH_GUI OFF)
if(CUDAFILTERS_PARAVIEW)
  # ParaView looks for the dependencies of the listed components only, not for those of theirs.
  find_package(ParaView 5.11 QUIET
    COMPONENTS RemotingCore RemotingServerManager RemotingViews
    OPTIONAL_COMPONENTS pqComponents pqCore RemotingApplication)
  if(NOT ParaView_FOUND)
    message(FATAL_ERROR "ParaView 5.11 or later with its headers was not found. Set "
      "CMAKE_PREFIX_PATH to its folder, or build for plain VTK with -DCUDAFILTERS_PARAVIEW=OFF. "
      "${ParaView_NOT_FOUND_MESSAGE}")
  endif()
  # ParaView 6 from conda-forge links this target without looking for it.
  if(NOT TARGET protobuf::libprotobuf AND ParaView_VERSION VERSION_GREATER_EQUAL 6)
    find_package(Protobuf CONFIG REQUIRED)
  endif()
  set(host_prefix "${ParaView_PREFIX_PATH}")

  find_program(CUDAFILTERS_WINDOW paraview PATHS "${host_prefix}/bin" NO_DEFAULT_PATH)
  if(CUDAFILTERS_GUI STREQUAL "AUTO")
    # If the window's libraries do not fit together, a plugin that links them loads nowhere.
    execute_process(COMMAND ldd -r "${CUDAFILTERS_WINDOW}" OUTPUT_VARIABLE links ERROR_VARIABLE links)
    if(ParaView_pqComponents_FOUND AND NOT links MATCHES "undefined symbol|=> not found")
      set(CUDAFILTERS_WITH_GUI ON)
    endif()
  elseif(CUDAFILTERS_GUI)
    if(NOT ParaView_pqComponents_FOUND)
      message(FATAL_ERROR "CUDAFILTERS_GUI is on, but this ParaView has no Qt part, or Qt's headers "
        "are missing. Install them, or set CUDAFILTERS_GUI to OFF.")
    endif()
    set(CUDAFILTERS_WITH_GUI ON)
  endif()
  message(STATUS "CudaFilters: building against ParaView ${ParaView_VERSION}; "
    "icons, help pages and CUDA Monitor: ${CUDAFILTERS_WITH_GUI}")
else()
  # The filters abort through vtkAlgorithm::CheckAbort, which ParaView 5.11 has too.
  find_package(VTK 9.3 REQUIRED
    COMPONENTS CommonMath FiltersGeometry FiltersParallelDIY2 IOImage IOXML RenderingVolumeOpenGL2
    OPTIONAL_COMPONENTS FiltersModeling FiltersPoints FiltersProgrammable FiltersSources ImagingCore
      ImagingGeneral Python WrappingPythonCore)
  set(host_prefix "${VTK_PREFIX_PATH}")
  message(STATUS "CudaFilters: building against VTK ${VTK_VERSION}, without ParaView")
endif()

# A conda environment brings newer runtime libraries than the system compiler's, and needs them.
if(EXISTS "${host_prefix}/conda-meta")
  add_link_options("-L${host_prefix}/lib" "LINKER:-rpath-link,${host_prefix}/lib")
endif()

# Nearly every source reads these, so they are precompiled.
set(CUDAFILTERS_COMMON_HEADERS <chrono> <functional> <map> <numeric> <optional> <variant> <vtkCellData.h> <vtkImageData.h>
  <vtkInformation.h> <vtkInformationVector.h> <vtkMultiProcessController.h> <vtkPointData.h>
  <vtkPolyData.h> <vtkStreamingDemandDrivenPipeline.h>)

# The Python that can import this VTK, if it is wrapped.
if(TARGET VTK::WrappingPythonCore AND CUDAFILTERS_PARAVIEW)
  find_program(CUDAFILTERS_PYTHON pvpython REQUIRED HINTS "${host_prefix}/bin")
elseif(TARGET VTK::WrappingPythonCore)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(CUDAFILTERS_PYTHON "${Python3_EXECUTABLE}" CACHE INTERNAL "")
endif()
