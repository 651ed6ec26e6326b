if(TARGET muster::scene)
  muster_program(example_tower_defence muster::scene)
  add_test(NAME example_tower_defence COMMAND example_tower_defence)
  set_tests_properties(example_tower_defence PROPERTIES PASS_REGULAR_EXPRESSION
    "refused.*wave 3.*towers shot [1-9].*guards shot [1-9].*villagers fled [1-9].*village stands")
endif()
