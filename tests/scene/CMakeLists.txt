if(NOT MUSTER_TOOLS)
  return()
endif()

find_package(fmt REQUIRED)

muster_tests(muster::scene fmt::fmt PkgConfig::muster_scene_needs)

# The fuzzers have a build of their own. Compiling them here keeps them in step with the library.
add_library(fuzz_objects OBJECT)
muster_sources(fuzz_objects ../../fuzz)
muster_compile_options(fuzz_objects)
target_include_directories(fuzz_objects PRIVATE ..)
target_compile_definitions(fuzz_objects PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_objects PRIVATE muster::scene fmt::fmt)
