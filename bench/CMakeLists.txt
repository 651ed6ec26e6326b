find_package(fmt REQUIRED)

# One program, bench_<folder>, from the calling folder's sources and the given libraries.
function(muster_benchmark)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  muster_program(bench_${name} fmt::fmt ${ARGN})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/tests)
endfunction()

muster_add_folders(.)
