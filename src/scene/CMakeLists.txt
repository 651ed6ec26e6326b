find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(muster_scene_needs REQUIRED IMPORTED_TARGET GLOBAL
  cairo cgif libpng libzstd pugixml tomlplusplus zlib)

muster_library(muster_scene scene)
muster_sources(muster_scene .)
target_link_libraries(muster_scene PUBLIC muster::muster $<TARGET_NAME_IF_EXISTS:muster::navmesh>
  PRIVATE fmt::fmt PkgConfig::muster_scene_needs)
