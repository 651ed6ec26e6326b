muster_tests()
target_sources(nav_tests PRIVATE ../support/heap.cpp)
