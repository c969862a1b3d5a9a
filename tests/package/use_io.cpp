// Prints the number of parts in a file.
#include <octobb/io.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    std::printf("%zu\n", octobb::io::readModel(argv[1]).parts.size());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
