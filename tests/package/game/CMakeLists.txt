# A stranger's game. ../check copies it out of the checkout, and adds programs from the manual.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(OWN_RECAST AND NOT RECAST_LAST)
  add_subdirectory(own_recast)
endif()

if(MUSTER_URL)
  include(FetchContent)
  FetchContent_Declare(muster GIT_REPOSITORY ${MUSTER_URL} GIT_TAG ${MUSTER_COMMIT})
  FetchContent_MakeAvailable(muster)
else()
  find_package(muster 1.0 REQUIRED ${PARTS})
endif()

if(OWN_RECAST AND RECAST_LAST)
  add_subdirectory(own_recast)
endif()

foreach(program readme replay own_level)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE muster::muster)
endforeach()

foreach(part IN LISTS PARTS)
  add_executable(use_${part} use_${part}.cpp)
  target_link_libraries(use_${part} PRIVATE muster::${part})
endforeach()

if(OWN_RECAST)
  add_executable(adopt own_recast/adopt.cpp)
  target_link_libraries(adopt PRIVATE ${own_detour} muster::navmesh)
endif()

if(TARGET use_panel)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  target_link_libraries(use_panel PRIVATE PkgConfig::imgui)
endif()
