if(TARGET muster::scene)
  muster_program(example_battle muster::scene)
  add_test(NAME example_battle COMMAND example_battle ${CMAKE_CURRENT_BINARY_DIR}/battle.gif 1)
endif()
