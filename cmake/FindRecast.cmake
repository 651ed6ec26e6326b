# Finds Recast and Detour, which Debian ships without a CMake config.
# Gives Recast::Recast, Recast::Detour and, where they are installed, Recast::DetourCrowd and
# Recast::DetourTileCache. Their headers are included by their bare names, as in <DetourNavMesh.h>.

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
foreach(part Recast Detour DetourCrowd DetourTileCache)
  find_library(Recast_${part}_LIBRARY ${part})
  mark_as_advanced(Recast_${part}_LIBRARY)
endforeach()
mark_as_advanced(Recast_INCLUDE_DIR)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast
  REQUIRED_VARS Recast_Recast_LIBRARY Recast_Detour_LIBRARY Recast_INCLUDE_DIR)

foreach(part Recast Detour DetourCrowd DetourTileCache)
  if(Recast_FOUND AND Recast_${part}_LIBRARY AND NOT TARGET Recast::${part})
    add_library(Recast::${part} UNKNOWN IMPORTED)
    set_target_properties(Recast::${part} PROPERTIES
      IMPORTED_LOCATION ${Recast_${part}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${Recast_INCLUDE_DIR})
    if(part MATCHES "^Detour.")
      target_link_libraries(Recast::${part} INTERFACE Recast::Detour)
    endif()
  endif()
endforeach()
