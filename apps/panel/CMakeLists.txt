if(NOT MUSTER_STUDIO)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(muster_imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

# A process has to hold one Dear ImGui, the game's. So the panel takes only its headers, and is
# static even in a shared build.
set(BUILD_SHARED_LIBS OFF)
muster_library(muster_panel panel)
muster_sources(muster_panel .)
target_include_directories(muster_panel SYSTEM PRIVATE ${muster_imgui_INCLUDE_DIRS})
target_link_libraries(muster_panel PUBLIC muster::muster)
muster_install_library(muster_panel PARTS muster)
