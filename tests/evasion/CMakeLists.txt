muster_tests(muster::navmesh)
target_sources(evasion_tests PRIVATE ../tactics/building.cpp ../tactics/indoor_games.cpp)
