# Stands in for a Recast that a game builds from source. OWN_RECAST says how its targets are named:
#   upstream  RecastNavigation::Recast and RecastNavigation::Detour
#   plain     Recast and Detour
#   unknown   in a way that Muster cannot know
find_path(headers Recast.h PATH_SUFFIXES recastnavigation REQUIRED NO_CACHE)
find_library(system_recast Recast REQUIRED NO_CACHE)
find_library(system_detour Detour REQUIRED NO_CACHE)

set(prefix game_)
if(OWN_RECAST STREQUAL "plain")
  set(prefix "")
endif()

# As in newer versions, rcContext has a virtual function in the library, so its type info is there
# or nowhere. Here it is nowhere.
file(READ ${headers}/Recast.h text)
string(REPLACE "virtual void doResetLog() {}" "virtual void doResetLog();" text "${text}")
file(CONFIGURE OUTPUT include/Recast.h CONTENT "@text@" @ONLY)
file(CONFIGURE OUTPUT context.cpp CONTENT "#include <Recast.h>\nvoid rcContext::doResetLog() {}\n")
add_library(${prefix}Recast ${CMAKE_CURRENT_BINARY_DIR}/context.cpp)
target_compile_options(${prefix}Recast PRIVATE -fno-rtti)
target_include_directories(${prefix}Recast PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(${prefix}Recast PUBLIC ${system_recast})

file(GLOB detour_headers ${headers}/Detour*.h)
file(COPY ${detour_headers} DESTINATION include)
add_library(${prefix}Detour detour.cpp)
target_include_directories(${prefix}Detour PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(${prefix}Detour PRIVATE ${system_detour} ${CMAKE_DL_LIBS})
if(POLYREF64)
  target_compile_definitions(${prefix}Detour PUBLIC DT_POLYREF64)
endif()

if(OWN_RECAST STREQUAL "upstream")
  add_library(RecastNavigation::Recast ALIAS game_Recast)
  add_library(RecastNavigation::Detour ALIAS game_Detour)
endif()

set(own_detour ${prefix}Detour PARENT_SCOPE)
