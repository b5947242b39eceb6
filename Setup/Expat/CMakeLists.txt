# The library has a folder of its own, which with-cure adds to the search path.
set(folder "${CMAKE_INSTALL_LIBDIR}/cudafilters")
configure_file(with-cure "${PROJECT_BINARY_DIR}/${folder}/with-cure" COPYONLY)
install(PROGRAMS with-cure DESTINATION "${folder}")

if(VTK_VERSION VERSION_LESS 9.4)
  add_library(CudaFiltersExpat MODULE ParseAtOnce.cxx)
  target_link_libraries(CudaFiltersExpat PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(CudaFiltersExpat PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  install(TARGETS CudaFiltersExpat DESTINATION "${folder}")
endif()
