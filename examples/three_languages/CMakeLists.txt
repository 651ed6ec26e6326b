if(TARGET muster::c)
  muster_program(example_cpp)

  add_executable(example_c main.c)
  set_target_properties(example_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  muster_compile_options(example_c)
  target_compile_options(example_c PRIVATE -Wpedantic)
  target_link_libraries(example_c PRIVATE muster::c)

  add_test(NAME example_c_matches_cpp COMMAND
    ${CMAKE_CURRENT_SOURCE_DIR}/compare $<TARGET_FILE:example_cpp> $<TARGET_FILE:example_c>)
endif()
