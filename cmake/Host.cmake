# Finds ParaView, and with it its VTK.
#
# Only the server side is asked for, so a ParaView without a usable Qt is enough.

find_package(ParaView 5.11 REQUIRED COMPONENTS RemotingCore RemotingServerManager RemotingViews)

# ParaView 6 from conda-forge links this target without looking for it.
if(NOT TARGET protobuf::libprotobuf AND ParaView_VERSION VERSION_GREATER_EQUAL 6)
  find_package(Protobuf CONFIG REQUIRED)
endif()

# A conda environment brings newer runtime libraries than the system compiler's, and needs them.
if(EXISTS "${ParaView_PREFIX_PATH}/conda-meta")
  add_link_options("-L${ParaView_PREFIX_PATH}/lib")
  find_library(OpenMP_gomp_LIBRARY gomp PATHS "${ParaView_PREFIX_PATH}/lib" NO_DEFAULT_PATH)
endif()

find_program(CUDAFILTERS_PVPYTHON pvpython REQUIRED HINTS "${ParaView_PREFIX_PATH}/bin")
message(STATUS "CudaFilters: building against ParaView ${ParaView_VERSION}")
