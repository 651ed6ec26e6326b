muster_benchmark()
target_sources(bench_tag PRIVATE ${PROJECT_SOURCE_DIR}/tests/evasion/tag.cpp)
