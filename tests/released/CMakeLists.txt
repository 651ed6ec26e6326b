# What a game that was written for a release may rely on. A folder such as 1.0/ holds copies of that
# release's C header, examples and manual's snippets. They are never edited: if one fails, mend the
# library. Debug builds leave them out, since today's examples do the same work there.
if(NOT MUSTER_STUDIO OR NOT MUSTER_C_API OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  return()
endif()

set_property(DIRECTORY PROPERTY LABELS released)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(header_folder ${CMAKE_CURRENT_SOURCE_DIR}/1.0/include)

# released_<name>, from sources under 1.0/. Its work is in the library, so it is not optimised.
function(muster_released_program name)
  list(TRANSFORM ARGN PREPEND 1.0/)
  add_executable(released_${name} ${ARGN})
  target_compile_options(released_${name} PRIVATE -O0 -ffp-contract=off)
endfunction()

foreach(name readme_1 cli_1 evasion_1 evasion_2 flow_fields_1 migrating_1 navmesh_1 repeatability_1
    scenes_1 squads_1 squads_2 steering_1 steering_2 studio_1)
  muster_released_program(${name} manual/${name}.cpp)
  target_link_libraries(released_${name} PRIVATE muster::scene muster::panel PkgConfig::muster_imgui)
  add_test(NAME released_${name} COMMAND released_${name})
  set_tests_properties(released_${name} PROPERTIES TIMEOUT 300)
endforeach()

foreach(name flock_2d flock_3d guard tag tower_defence)
  muster_released_program(${name} examples/${name}/main.cpp)
  target_link_libraries(released_${name} PRIVATE muster::scene)
endforeach()
target_sources(released_tower_defence PRIVATE 1.0/examples/tower_defence/game.cpp)
foreach(name flock_2d flock_3d guard tower_defence)
  add_test(NAME released_${name} COMMAND released_${name})
endforeach()
add_test(NAME released_tag COMMAND released_tag tag.gif 2)

# Compiling it is the test.
add_library(released_addresses OBJECT 1.0/addresses.cpp)
target_link_libraries(released_addresses PRIVATE muster::scene muster::panel)

# The C example sees only the released header, and runs on today's library.
muster_released_program(example_cpp examples/three_languages/main.cpp)
target_link_libraries(released_example_cpp PRIVATE muster::muster)
muster_released_program(example_c examples/three_languages/main.c)
set_target_properties(released_example_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(released_example_c PRIVATE ${header_folder})
target_link_libraries(released_example_c PRIVATE $<LINK_ONLY:muster::c>)
add_test(NAME released_example_c_matches_cpp
  COMMAND ${PROJECT_SOURCE_DIR}/examples/three_languages/compare
    $<TARGET_FILE:released_example_cpp> $<TARGET_FILE:released_example_c>)

add_test(NAME released_c_structs_numbers_and_functions_are_unchanged
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_c_header ${CMAKE_C_COMPILER}
    ${CMAKE_CURRENT_SOURCE_DIR}/1.0 ${PROJECT_SOURCE_DIR}/include)
