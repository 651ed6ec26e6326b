muster_tests()
target_sources(steering_tests PRIVATE ../support/heap.cpp)
