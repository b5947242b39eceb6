set(descriptors CudaCurvature.xml CudaResample.xml CudaTurbopix.xml CudaVolumeRaycast.xml
  CudaVolumeRepresentation.xml)
list(TRANSFORM descriptors PREPEND "${PROJECT_SOURCE_DIR}/XML/")

# Filters is built by itself, so it is listed under MODULES but not under MODULE_FILES.
paraview_add_plugin(CudaFilters
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES CudaFilters::Filters CudaFilters::Views
  MODULE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/Views/vtk.module"
  SOURCES DefaultSettings.cxx
  SERVER_MANAGER_XML ${descriptors}
  XML_DOCUMENTATION OFF)
target_link_libraries(CudaFilters PRIVATE ParaView::RemotingServerManager)
