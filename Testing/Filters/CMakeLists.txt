find_package(GTest REQUIRED)
include(GoogleTest)

set(stock VTK::FiltersGeneral VTK::FiltersModeling VTK::FiltersProgrammable VTK::FiltersSources
  VTK::ImagingCore VTK::ImagingGeneral VTK::RenderingVolumeOpenGL2)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(TestFilters ${sources})
if(CUDAFILTERS_WITH_CUDA)
  target_sources(TestFilters PRIVATE Poison.cu)
endif()

# AllClasses.h includes every public header, for the tests of what all filters share.
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Filters/*/vtk*.h")
list(TRANSFORM headers REPLACE "^.*/([^/]+)$" "#include <\\1>\n")
list(JOIN headers "" headers)
file(CONFIGURE OUTPUT AllClasses.h CONTENT "@headers@")
target_include_directories(TestFilters PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

set(precompiled ${CUDAFILTERS_COMMON_HEADERS} <gmock/gmock.h>)
list(TRANSFORM precompiled REPLACE "<(.*)>" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
target_precompile_headers(TestFilters PRIVATE ${precompiled})
target_compile_options(TestFilters PRIVATE ${CUDAFILTERS_TEST_OPTIONS})
target_compile_definitions(TestFilters PRIVATE CUDAFILTERS_WITH_CUDA=$<BOOL:${CUDAFILTERS_WITH_CUDA}>)
target_include_directories(TestFilters PRIVATE .. "${PROJECT_SOURCE_DIR}/Kernels")
target_link_libraries(TestFilters PRIVATE CudaFilters::Filters CudaFilters::Kernels ${stock} GTest::gmock GTest::gtest_main)
# The C library may lie in another build folder.
set_target_properties(TestFilters PROPERTIES BUILD_WITH_INSTALL_RPATH OFF)
vtk_module_autoinit(TARGETS TestFilters MODULES ${stock})
gtest_discover_tests(TestFilters TEST_PREFIX Filters. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)
