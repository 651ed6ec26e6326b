find_package(Recast REQUIRED)
muster_tests(muster::navmesh Recast::Detour)
target_sources(saves_tests PRIVATE ../repeatability/bridge_mesh.cpp)
