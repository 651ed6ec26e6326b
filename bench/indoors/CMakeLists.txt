muster_benchmark(muster::navmesh)
target_sources(bench_indoors PRIVATE ${PROJECT_SOURCE_DIR}/tests/tactics/building.cpp
                                     ${PROJECT_SOURCE_DIR}/tests/tactics/indoor_games.cpp)
