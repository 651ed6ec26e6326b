find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(tl-expected REQUIRED)

muster_library(muster_core muster)
set_target_properties(muster_core PROPERTIES OUTPUT_NAME muster)
muster_sources(muster_core core spatial steering evasion level grid navmesh crowd tactics world)
target_link_libraries(muster_core PUBLIC tl::expected PRIVATE hwy::hwy TBB::tbb)
target_compile_options(muster_core PRIVATE -fno-exceptions)
# Keeps the scalar kernels, even where the compiler's baseline has vectors.
target_compile_definitions(muster_core PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
muster_install_library(muster_core PACKAGES tl-expected STATIC_PACKAGES hwy TBB STATIC_LIBS hwy tbb)

if(MUSTER_NAVMESH)
  add_subdirectory(bake)
endif()
if(MUSTER_TOOLS)
  add_subdirectory(scene)
endif()
