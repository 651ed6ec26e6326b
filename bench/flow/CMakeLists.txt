find_package(CLI11 REQUIRED)
muster_benchmark(muster::scene CLI11::CLI11)
