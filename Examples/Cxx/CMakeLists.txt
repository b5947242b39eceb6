# A project of your own needs no more than this: cmake -S . -B build -DCMAKE_PREFIX_PATH=FOLDER
cmake_minimum_required(VERSION 3.25)
project(ExamplePipeline LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(CudaFilters REQUIRED)
  find_package(VTK REQUIRED COMPONENTS IOImage IOXML)
endif()

add_executable(ExamplePipeline Pipeline.cxx)
target_link_libraries(ExamplePipeline PRIVATE CudaFilters::Filters VTK::IOImage VTK::IOXML)
