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
  paraview_plugin_add_dock_window(CLASS_NAME pqCudaMonitor DOCK_AREA Right
    INTERFACES monitor SOURCES monitor_sources)
  paraview_plugin_add_auto_start(CLASS_NAME pqCudaPictureFramer INTERFACES framer SOURCES framer_sources)
  paraview_plugin_add_auto_start(CLASS_NAME pqCudaVolumeLegend INTERFACES legend SOURCES legend_sources)
  paraview_plugin_add_auto_start(CLASS_NAME pqCudaVolumeRefiner INTERFACES refiner SOURCES refiner_sources)
  paraview_plugin_add_property_widget(KIND GROUP_WIDGET TYPE cuda_channels CLASS_NAME pqCudaChannelsWidget
    INTERFACES channels SOURCES channels_sources)
  paraview_plugin_add_property_widget(KIND WIDGET TYPE cuda_view_camera CLASS_NAME pqCudaViewCameraButton
    INTERFACES camera SOURCES camera_sources)
  file(GLOB gui_sources CONFIGURE_DEPENDS Window/*.cxx Window/*.h)
  list(APPEND gui_sources ${monitor_sources} ${framer_sources} ${legend_sources} ${refiner_sources}
    ${channels_sources} ${camera_sources})

  file(GLOB icons CONFIGURE_DEPENDS Window/Icons/*.svg)
  list(TRANSFORM icons REPLACE "^.*/([^/]+)$" [[<file alias="\1">\0</file>]])
  list(JOIN icons "" icons)
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/CudaFilters.qrc")
  file(CONFIGURE OUTPUT "${resources}" CONTENT [[<RCC><qresource prefix="/CudaFilters">@icons@</qresource></RCC>]])
  set(gui UI_INTERFACES ${monitor} ${framer} ${legend} ${refiner} ${channels} ${camera} UI_RESOURCES "${resources}")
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
endif()
target_link_libraries(CudaFilters PRIVATE ParaView::RemotingServerManager)
