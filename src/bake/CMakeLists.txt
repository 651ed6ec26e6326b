include(${PROJECT_SOURCE_DIR}/cmake/muster-recast.cmake)
muster_choose_recast(FALSE)
if(NOT TARGET muster::recast)
  message(FATAL_ERROR "MUSTER_NAVMESH needs Recast and Detour: install them (librecast-dev), or "
    "add the game's own targets before Muster.")
endif()

muster_library(muster_navmesh navmesh)
muster_sources(muster_navmesh .)
target_link_libraries(muster_navmesh
  PUBLIC muster::muster
  PRIVATE muster::recast)
target_compile_options(muster_navmesh PRIVATE -fno-exceptions)
muster_install_library(muster_navmesh PARTS muster
  STATIC_PACKAGES Recast STATIC_LIBS Recast Detour)

# The package tells a game at once if its Detour cannot match. Inside a game, which may yet add a
# Detour of its own, the answer is not known here.
if(PROJECT_IS_TOP_LEVEL AND MUSTER_INSTALL)
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES Recast::Detour)
  check_cxx_symbol_exists(DT_POLYREF64 DetourNavMesh.h MUSTER_HAS_DT_POLYREF64)
  if(NOT MUSTER_HAS_DT_POLYREF64)
    set_property(GLOBAL PROPERTY muster_narrow_detour TRUE)
  endif()
endif()
