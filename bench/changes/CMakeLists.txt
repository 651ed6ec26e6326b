find_package(Recast REQUIRED)
muster_benchmark(muster::navmesh Recast::Recast Recast::DetourTileCache)
