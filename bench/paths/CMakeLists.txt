find_package(Recast REQUIRED)
muster_benchmark(muster::scene Recast::Recast Recast::Detour)
