find_package(Recast REQUIRED)
muster_tests(muster::navmesh Recast::Detour)
target_sources(navmesh_tests PRIVATE ../support/heap.cpp)
