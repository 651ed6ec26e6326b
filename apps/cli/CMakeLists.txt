if(NOT MUSTER_TOOLS)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

muster_program(muster muster::scene CLI11::CLI11 fmt::fmt PkgConfig::muster_scene_needs)
target_compile_definitions(muster PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
muster_install_program(muster)
