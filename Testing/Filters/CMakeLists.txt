find_package(GTest REQUIRED)
include(GoogleTest)

set(stock VTK::FiltersGeneral VTK::FiltersModeling VTK::FiltersSources VTK::ImagingCore VTK::RenderingVolumeOpenGL2)

add_executable(TestFilters
  TestCudaCurvature.cxx
  TestCurvatureAccuracy.cxx
  TestCurvatureOutputs.cxx
  TestCurvatureRealMeshes.cxx
  TestCudaResample.cxx
  TestCudaTurbopix.cxx
  TestCudaVolumeMapper.cxx
  TestCudaVolumeRaycast.cxx
  TestEveryFilter.cxx
  TestFaults.cxx
  TestPieces.cxx
  TestResampleGrids.cxx
  TestResampleReferences.cxx)
if(CUDAFILTERS_WITH_CUDA)
  target_sources(TestFilters PRIVATE Poison.cu)
endif()
target_compile_definitions(TestFilters PRIVATE CUDAFILTERS_WITH_CUDA=$<BOOL:${CUDAFILTERS_WITH_CUDA}>)
target_include_directories(TestFilters PRIVATE .. "${PROJECT_SOURCE_DIR}/Kernels")
target_link_libraries(TestFilters PRIVATE CudaFilters::Filters ${stock} GTest::gmock GTest::gtest_main)
vtk_module_autoinit(TARGETS TestFilters MODULES ${stock})
gtest_discover_tests(TestFilters TEST_PREFIX Filters. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)
