muster_tests()
