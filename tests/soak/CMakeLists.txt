muster_tests()
target_sources(soak_tests PRIVATE ../support/heap.cpp)
# A debug build, as with the sanitizers, is many times slower.
target_compile_definitions(soak_tests PRIVATE SOAK_STEPS=$<IF:$<CONFIG:Debug>,10000,100000>)
