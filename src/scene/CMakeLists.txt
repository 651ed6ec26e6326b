find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
set(modules cairo cgif libpng libzstd pugixml tomlplusplus zlib)
pkg_check_modules(muster_scene_needs REQUIRED IMPORTED_TARGET GLOBAL ${modules})

muster_library(muster_scene scene)
muster_sources(muster_scene .)
target_link_libraries(muster_scene PUBLIC muster::muster muster::navmesh
  PRIVATE fmt::fmt PkgConfig::muster_scene_needs)
muster_install_library(muster_scene PARTS muster navmesh
  STATIC_PACKAGES fmt STATIC_LIBS fmt STATIC_MODULES ${modules})
