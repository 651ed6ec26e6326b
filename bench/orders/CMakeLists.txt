if(TARGET muster::scene)
  muster_benchmark(muster::scene)
endif()
