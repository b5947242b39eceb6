# Descriptors and icons are found here, so a new filter is listed nowhere.
file(GLOB descriptors CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/XML/*.xml")

# ParaView 5 warns of an extension to a proxy that it does not have.
if(ParaView_VERSION VERSION_LESS 6)
  set(original "${PROJECT_SOURCE_DIR}/XML/CudaVolumeRepresentation.xml")
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/CudaVolumeRepresentation.xml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${original}")
  file(READ "${original}" xml)
  string(REGEX REPLACE "<!-- From ParaView 6 on.*<!-- End of ParaView 6[.] -->" "" xml "${xml}")
  file(CONFIGURE OUTPUT "${copy}" CONTENT "@xml@" @ONLY)
  list(REMOVE_ITEM descriptors "${original}")
  list(APPEND descriptors "${copy}")
endif()

if(CUDAFILTERS_WITH_GUI)
  file(GLOB gui_sources CONFIGURE_DEPENDS Window/*.cxx Window/*.h)

  # cudafilters_add_interface(KIND ARGUMENT...) calls paraview_plugin_add_KIND, and keeps its results.
  macro(cudafilters_add_interface kind)
    cmake_language(CALL paraview_plugin_add_${kind} ${ARGN} INTERFACES interfaces SOURCES sources)
    list(APPEND gui_interfaces ${interfaces})
    list(APPEND gui_sources ${sources})
  endmacro()
  cudafilters_add_interface(dock_window CLASS_NAME pqCudaMonitor DOCK_AREA Right)
  foreach(name IN ITEMS PictureFramer SuperpixelDisplay SuperpixelPicker VolumeLegend VolumeRefiner)
    cudafilters_add_interface(auto_start CLASS_NAME pqCuda${name})
  endforeach()
  cudafilters_add_interface(property_widget KIND GROUP_WIDGET TYPE cuda_channels CLASS_NAME pqCudaChannelsWidget)
  cudafilters_add_interface(property_widget KIND WIDGET TYPE cuda_optional_number CLASS_NAME pqCudaOptionalNumberWidget)
  cudafilters_add_interface(property_widget KIND WIDGET TYPE cuda_view_camera CLASS_NAME pqCudaViewCameraButton)

  file(GLOB icons CONFIGURE_DEPENDS Window/Icons/*.svg)
  list(TRANSFORM icons REPLACE "^.*/([^/]+)$" [[<file alias="\1">\0</file>]])
  list(JOIN icons "" icons)
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/CudaFilters.qrc")
  file(CONFIGURE OUTPUT "${resources}" CONTENT [[<RCC><qresource prefix="/CudaFilters">@icons@</qresource></RCC>]])
  set(gui UI_INTERFACES ${gui_interfaces} UI_RESOURCES "${resources}")
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/XML/DefaultSettings.json")
file(READ ../XML/DefaultSettings.json default_settings)
configure_file(DefaultSettings.cxx.in DefaultSettings.cxx @ONLY)

# Filters is built by itself, so it is listed under MODULES but not under MODULE_FILES.
paraview_add_plugin(CudaFilters
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES CudaFilters::Filters CudaFilters::Reports CudaFilters::Views
  MODULE_FILES
    "${CMAKE_CURRENT_SOURCE_DIR}/Reports/vtk.module"
    "${CMAKE_CURRENT_SOURCE_DIR}/Views/vtk.module"
  SOURCES "${CMAKE_CURRENT_BINARY_DIR}/DefaultSettings.cxx" ${gui_sources}
  SERVER_MANAGER_XML ${descriptors}
  XML_DOCUMENTATION ${CUDAFILTERS_WITH_GUI}
  ${gui})
target_include_directories(CudaFilters PRIVATE Window)
if(CUDAFILTERS_WITH_GUI)
  target_precompile_headers(CudaFilters PRIVATE <QDockWidget> <vtkSMSourceProxy.h>)
  target_link_libraries(CudaFilters PRIVATE ParaView::pqApplicationComponents)
endif()
target_link_libraries(CudaFilters PRIVATE ParaView::RemotingServerManager)
