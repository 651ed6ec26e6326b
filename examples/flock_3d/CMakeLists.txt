if(TARGET muster::scene)
  muster_program(example_flock_3d muster::scene)
  add_test(NAME example_flock_3d COMMAND example_flock_3d ${CMAKE_CURRENT_BINARY_DIR}/flock_3d.gif)
endif()
