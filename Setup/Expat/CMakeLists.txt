# It has a folder of its own, which with-cure adds to the search path of libraries.
set(folder "${CMAKE_INSTALL_LIBDIR}/cudafilters")
add_library(CudaFiltersExpat MODULE ParseAtOnce.cxx)
target_link_libraries(CudaFiltersExpat PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(CudaFiltersExpat PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
install(TARGETS CudaFiltersExpat DESTINATION "${folder}")
foreach(script IN ITEMS reads_appended.py with-cure)
  configure_file(${script} "${PROJECT_BINARY_DIR}/${folder}/${script}" COPYONLY)
  install(PROGRAMS ${script} DESTINATION "${folder}")
endforeach()
