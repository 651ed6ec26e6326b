muster_benchmark()
