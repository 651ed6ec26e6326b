# Chooses the Recast and the Detour that muster::navmesh links, and calls the pair muster::recast.
# A process can hold only one of each, so a game's own targets come before the system's libraries.
# Both Muster's build and an installed static package include this.

# Sets `out` to the game's own target for Recast or for Detour, or to nothing.
function(muster_find_own_recast part out)
  set(${out} "" PARENT_SCOPE)
  foreach(name RecastNavigation::${part} ${part})
    if(TARGET ${name})
      get_target_property(type ${name} TYPE)
      if(type MATCHES "_LIBRARY$")
        set(${out} ${name} PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

# Puts each target of the game's that can be seen from here in the place of the system's library.
function(muster_prefer_own_recast)
  foreach(part Recast Detour)
    muster_find_own_recast(${part} own)
    get_target_property(links muster::recast INTERFACE_LINK_LIBRARIES)
    if(NOT own OR NOT "Recast::${part}" IN_LIST links)
      continue()
    endif()
    message(STATUS "Muster uses the game's ${own}")
    # The game's comes first, since the system's folder has the headers of both parts.
    list(REMOVE_ITEM links Recast::${part})
    set_property(TARGET muster::recast PROPERTY INTERFACE_LINK_LIBRARIES)
    target_link_libraries(muster::recast INTERFACE ${own})
    set_property(TARGET muster::recast APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${links})

    get_target_property(narrow muster::recast MUSTER_COMPILED_WITHOUT_DT_POLYREF64)
    get_target_property(definitions ${own} INTERFACE_COMPILE_DEFINITIONS)
    if(narrow AND part STREQUAL "Detour" AND definitions MATCHES "(^|;)DT_POLYREF64(=|;|$)")
      message(STATUS "${own} has DT_POLYREF64, and the installed muster::navmesh has not. To link "
        "both, build Muster inside the game, with FetchContent or add_subdirectory.")
      # No such target exists. CMake objects only if the game links muster::navmesh.
      set_property(TARGET muster::recast APPEND PROPERTY INTERFACE_LINK_LIBRARIES
        muster::navmesh_was_installed_for_a_Detour_without_DT_POLYREF64)
    endif()
  endforeach()
endfunction()

# Makes muster::recast, if both parts can be had. `narrow` is true where muster::navmesh is compiled
# already, and is known to have Detour's 32-bit references.
function(muster_choose_recast narrow)
  if(TARGET muster::recast)
    return()
  endif()
  foreach(part Recast Detour)
    muster_find_own_recast(${part} own)
    if(NOT own AND NOT TARGET Recast::${part})
      list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
      find_package(Recast QUIET)
      if(NOT TARGET Recast::${part})
        return()
      endif()
    endif()
  endforeach()
  add_library(muster::recast INTERFACE IMPORTED GLOBAL)
  set_target_properties(muster::recast PROPERTIES
    INTERFACE_LINK_LIBRARIES "Recast::Recast;Recast::Detour"
    MUSTER_COMPILED_WITHOUT_DT_POLYREF64 "${narrow}")
  muster_prefer_own_recast()
  # A game may add its Recast after Muster.
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL muster_prefer_own_recast)
endfunction()
