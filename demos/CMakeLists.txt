# The octobb program, the demos and the benchmarks.
