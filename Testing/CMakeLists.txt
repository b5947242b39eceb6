add_subdirectory(Kernels)
add_subdirectory(Filters)
add_subdirectory(ParaView)
add_subdirectory(Benchmarks)
