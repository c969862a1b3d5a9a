// Prints the times of the convex worlds whose names hold the argument, or of all.
#include <cstdio>
#include <exception>

#include "convex_worlds.h"

int main(int count, char** arguments) try {
  std::printf("%-40s %9s %9s %6s\n", "ms a step", "stock", "octobb", "gain");
  for (const std::string& name : octobb::benchmarks::convexWorldNames()) {
    if (count > 1 && name.find(arguments[1]) == std::string::npos) continue;
    const auto [stock, octobb] = octobb::benchmarks::timeConvexWorld(name);
    std::printf("%-40s %9.3f %9.3f %5.2fx\n", name.c_str(), stock, octobb, stock / octobb);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
