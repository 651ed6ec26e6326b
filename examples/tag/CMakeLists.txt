if(TARGET muster::scene)
  muster_program(example_tag muster::scene)
  add_test(NAME example_tag COMMAND example_tag ${CMAKE_CURRENT_BINARY_DIR}/tag.gif 2)
endif()
