cmake_minimum_required(VERSION 3.25)
project(muster VERSION 1.0.0 DESCRIPTION "Solid, repeatable, fast movement for game characters" LANGUAGES C CXX)

option(MUSTER_NAVMESH "Build the navmesh library (Recast/Detour)" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_TOOLS "Build the scene library and the muster command; needs MUSTER_NAVMESH" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_STUDIO "Build the Dear ImGui panel and muster-studio; needs MUSTER_TOOLS" ${MUSTER_TOOLS})
option(MUSTER_C_API "Build libmuster_c" ${PROJECT_IS_TOP_LEVEL})
option(MUSTER_TESTS "Build the tests and the examples" OFF)
option(MUSTER_BENCHMARKS "Build the benchmarks" OFF)
option(MUSTER_WERROR "Treat warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(cmake/targets.cmake)

add_subdirectory(src)

# Each optional part is a folder that checks its own option.
muster_add_folders(apps)
muster_add_folders(bindings)

if(MUSTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(MUSTER_BENCHMARKS)
  add_subdirectory(bench)
endif()
