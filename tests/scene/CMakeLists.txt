if(NOT MUSTER_TOOLS)
  return()
endif()

find_package(fmt REQUIRED)

muster_tests(muster::scene fmt::fmt PkgConfig::muster_scene_needs)
