find_package(Recast REQUIRED)
muster_benchmark(muster::scene muster::navmesh Recast::Recast Recast::Detour Recast::DetourCrowd)
