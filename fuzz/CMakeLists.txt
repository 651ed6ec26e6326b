# A build of its own, because all of Muster has to be compiled with coverage. See ./run.
cmake_minimum_required(VERSION 3.25)
project(muster_fuzz LANGUAGES C CXX)

add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
  -fno-sanitize=vptr,function -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

set(MUSTER_NAVMESH ON)
set(MUSTER_TOOLS ON)
set(MUSTER_STUDIO OFF)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
add_subdirectory(${root} muster EXCLUDE_FROM_ALL)
# Tracing comparisons helps to guess text, which the core does not read, and slows it threefold.
target_compile_options(muster_core PRIVATE -fno-sanitize-coverage=trace-cmp)
find_package(fmt REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${root}/cmake)
find_package(Recast REQUIRED)

foreach(name maps meshes scenes snapshots)
  add_executable(fuzz_${name} ${name}.cpp)
  target_include_directories(fuzz_${name} PRIVATE ${root}/src ${root}/tests)
  target_compile_definitions(fuzz_${name} PRIVATE MUSTER_SOURCE_DIR="${root}")
  target_link_libraries(fuzz_${name} PRIVATE muster::navmesh)
endforeach()
foreach(name maps scenes)
  target_link_libraries(fuzz_${name} PRIVATE muster::scene fmt::fmt)
endforeach()
target_sources(fuzz_snapshots PRIVATE
  ${root}/tests/repeatability/scenes.cpp ${root}/tests/repeatability/bridge_mesh.cpp)
target_link_libraries(fuzz_snapshots PRIVATE Recast::Detour)
