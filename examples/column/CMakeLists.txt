if(TARGET muster::scene)
  muster_program(example_column muster::scene)
  add_test(NAME example_column COMMAND example_column ${CMAKE_CURRENT_BINARY_DIR}/column.gif)
endif()
