if(TARGET muster::scene)
  muster_program(example_raid muster::scene)
  add_test(NAME example_raid COMMAND example_raid ${CMAKE_CURRENT_BINARY_DIR}/raid.gif)
endif()
