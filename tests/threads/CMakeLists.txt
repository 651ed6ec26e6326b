muster_tests(muster::navmesh)
