muster_benchmark(muster::scene)
