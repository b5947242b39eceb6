set(environment
  "PV_PLUGIN_PATH=set:${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${CUDAFILTERS_PLUGIN_SUBDIR}"
  "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/${CUDAFILTERS_PYTHON_DIR}"
  "PYTHONDONTWRITEBYTECODE=set:1")

# Runs the function `test` of NAME.py in pvpython, once on each backend. If it returns a picture,
# that must match Data/Baseline/NAME.png.
function(cudafilters_add_paraview_test name)
  foreach(backend IN ITEMS CPU CUDA)
    add_test(NAME "ParaView.${name}/${backend}"
      COMMAND "${CUDAFILTERS_PVPYTHON}" --dr --force-offscreen-rendering
        "${CMAKE_CURRENT_SOURCE_DIR}/harness.py" ${name} ${backend} "${CMAKE_CURRENT_BINARY_DIR}")
    set_tests_properties("ParaView.${name}/${backend}" PROPERTIES
      ENVIRONMENT_MODIFICATION "${environment}"
      SKIP_RETURN_CODE 77
      FAIL_REGULAR_EXPRESSION "ERR\\|;ERROR;WARN\\|")
  endforeach()
endfunction()

cudafilters_add_paraview_test(cuda_volume)
cudafilters_add_paraview_test(cuda_volume_inputs)
cudafilters_add_paraview_test(curvature_lines_on_clip)
cudafilters_add_paraview_test(curvature_methods_example)
cudafilters_add_paraview_test(curvature_of_knot)
cudafilters_add_paraview_test(demo_runs)
cudafilters_add_paraview_test(grouped_inputs)
cudafilters_add_paraview_test(opened_picture)
cudafilters_add_paraview_test(orbit_example)
cudafilters_add_paraview_test(proxies_match_classes)
cudafilters_add_paraview_test(raycast_auto_preset)
cudafilters_add_paraview_test(raycast_modes)
cudafilters_add_paraview_test(raycast_own_camera_and_colors)
cudafilters_add_paraview_test(raycast_picture_in_view)
cudafilters_add_paraview_test(resample_kernels)
cudafilters_add_paraview_test(resample_onto_reference)
cudafilters_add_paraview_test(state_file)
cudafilters_add_paraview_test(turbopix_of_marbles)

add_test(NAME Examples.Pipeline
  COMMAND ExamplePipeline "${PROJECT_SOURCE_DIR}/Data/radiolarian.vti" pipeline.png)
