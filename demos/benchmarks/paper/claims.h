#pragma once

#include "benchmarks/measure/report.h"

namespace octobb::benchmarks {

struct Claim {
  std::string paperSays, measured;
  bool holds;
};

/// The claims beside what was measured, and then a line on those that do not hold.
inline void printClaims(const std::vector<Claim>& claims) {
  Table table{{"the paper says", "measured here", "agrees"}};
  std::string doubted;
  for (const Claim& claim : claims) {
    table.push_back({claim.paperSays, claim.measured, claim.holds ? "yes" : "no"});
    if (!claim.holds) doubted += (doubted.empty() ? "" : "; ") + claim.paperSays;
  }
  printMarkdown(table);
  printParagraph(doubted.empty() ? "This run agrees with the paper."
                                 : "This run disagrees with the paper on: " + doubted + ".");
}

}  // namespace octobb::benchmarks
