#pragma once

#include <string>

namespace octobb::support {

/// Metres in a unit such as "mm" or "inch". Throws std::invalid_argument for any other word.
double metresIn(const std::string& unit);

struct Length {
  double value = 0;
  bool inMetres = false;  ///< False if it was a bare number.
};

/// Reads "0.5" or "0.5mm". Throws std::invalid_argument unless it is finite and not negative.
Length parseLength(const std::string& text);

/// For people: a length in metres is shown in millimetres, and any other as it is.
std::string formatLength(double length, bool inMetres);

}  // namespace octobb::support
