muster_tests()
target_sources(grid_tests PRIVATE ../support/heap.cpp)
