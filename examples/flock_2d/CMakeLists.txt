if(TARGET muster::scene)
  muster_program(example_flock_2d muster::scene)
  add_test(NAME example_flock_2d COMMAND example_flock_2d ${CMAKE_CURRENT_BINARY_DIR}/flock_2d.gif)
endif()
