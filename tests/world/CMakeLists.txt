muster_tests(rapidcheck)
