add_executable(ExamplePipeline Pipeline.cxx)
target_link_libraries(ExamplePipeline PRIVATE CudaFilters::Filters VTK::IOImage VTK::IOXML)
