#include "benchmarks/measure/report.h"

#include <LinearMath/btScalar.h>
#include <octobb/simd.h>

#include <cstdio>
#include <fstream>
#include <string_view>
#include <thread>

#include "benchmarks/peers/peer.h"

namespace octobb::benchmarks {
namespace {

std::string processorName() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.rfind("model name", 0) == 0) return line.substr(line.find(':') + 2);
  }
  return "An unnamed processor";
}

std::string escapeMarkdown(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

void printPreamble(const std::string& title) {
  printParagraph("# " + title);
  printParagraph(
      format("%s, %u hardware threads. SIMD target %s. Bullet %d.%02d, %s precision. Times are the "
             "least of interleaved repeats, on one thread unless stated. A gain is the peer's "
             "figure over octobb's, so above 1x octobb is ahead.",
             processorName().c_str(), std::thread::hardware_concurrency(), simdTarget().c_str(),
             btGetVersion() / 100, btGetVersion() % 100,
             sizeof(btScalar) == sizeof(float) ? "single" : "double"));
  if (fclPeers().empty()) {
    printParagraph("FCL is skipped, and so are the checks against it: install libfcl-dev.");
  }
}

void printHeading(const std::string& title, const std::string& method) {
  printParagraph("## " + title);
  printParagraph(method);
}

void printParagraph(const std::string& text) {
  std::printf("%s\n\n", text.c_str());
  std::fflush(stdout);
}

void printMarkdown(Table table) {
  table.insert(table.begin() + 1, std::vector<std::string>(table[0].size(), "---"));
  for (auto& row : table) {
    for (std::string& cell : row) cell = "| " + escapeMarkdown(cell);
    row.emplace_back("|");
  }
  support::printTable(table);
  std::puts("");
  std::fflush(stdout);
}

std::string threeDigits(double value) { return format(value < 999.5 ? "%.3g" : "%.0f", value); }

std::string formatTime(double seconds) {
  if (seconds < 1e-6) return threeDigits(seconds * 1e9) + " ns";
  if (seconds < 1e-3) return threeDigits(seconds * 1e6) + " µs";
  if (seconds < 1) return threeDigits(seconds * 1e3) + " ms";
  return threeDigits(seconds) + " s";
}

std::string formatGain(double theirs, double ours) {
  return ours > 0 ? threeDigits(theirs / ours) + "x" : "-";
}

}  // namespace octobb::benchmarks
