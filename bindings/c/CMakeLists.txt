if(NOT MUSTER_C_API)
  return()
endif()

add_library(muster_c SHARED)
add_library(muster::c ALIAS muster_c)
muster_sources(muster_c .)
muster_compile_options(muster_c)
target_include_directories(muster_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(muster_c PRIVATE muster::muster)
math(EXPR version
  "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(muster_c PRIVATE MUSTER_VERSION=${version})
if(MUSTER_NAVMESH)
  target_link_libraries(muster_c PRIVATE muster::navmesh)
  target_compile_definitions(muster_c PRIVATE MUSTER_NAVMESH)
endif()

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(muster_c PRIVATE LINKER:--version-script=${exports})
set_target_properties(muster_c PROPERTIES
  EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
muster_install_library(muster_c)
