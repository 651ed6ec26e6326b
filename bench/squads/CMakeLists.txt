muster_benchmark()
target_sources(bench_squads PRIVATE ${PROJECT_SOURCE_DIR}/tests/tactics/siege.cpp)
