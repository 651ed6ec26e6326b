find_package(Recast REQUIRED)
find_package(tinyobjloader REQUIRED)

muster_library(muster_navmesh navmesh)
muster_sources(muster_navmesh .)
target_link_libraries(muster_navmesh
  PUBLIC muster::muster
  PRIVATE Recast::Recast Recast::Detour tinyobjloader::tinyobjloader)
target_compile_options(muster_navmesh PRIVATE -fno-exceptions)
muster_install_library(muster_navmesh PARTS muster
  STATIC_PACKAGES Recast tinyobjloader STATIC_LIBS Recast Detour tinyobjloader)
