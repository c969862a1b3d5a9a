#include "support/lengths.h"

#include <strings.h>

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "support/terminal.h"

namespace octobb::support {

double metresIn(const std::string& unit) {
  constexpr std::pair<const char*, double> kUnits[] = {
      {"um", 1e-6}, {"µm", 1e-6},   {"mm", 1e-3},     {"cm", 1e-2},
      {"m", 1},     {"in", 0.0254}, {"inch", 0.0254}, {"ft", 0.3048}};
  for (const auto& [name, metres] : kUnits) {
    if (strcasecmp(unit.c_str(), name) == 0) return metres;
  }
  throw std::invalid_argument('"' + unit + "\" is not a unit: use um, mm, cm, m, in or ft");
}

Length parseLength(const std::string& text) {
  char* rest = nullptr;
  const double value = std::strtod(text.c_str(), &rest);
  if (rest == text.c_str() || *rest == ',' || !std::isfinite(value) || value < 0) {
    throw std::invalid_argument('"' + text + "\" is not a length such as 0.5 or 0.5mm");
  }
  while (*rest == ' ') ++rest;
  return *rest == '\0' ? Length{value, false} : Length{value * metresIn(rest), true};
}

std::string formatLength(double length, bool inMetres) {
  return inMetres ? format("%.6g mm", 1000 * length) : format("%.7g", length);
}

}  // namespace octobb::support
