muster_tests(muster::navmesh rapidcheck)
