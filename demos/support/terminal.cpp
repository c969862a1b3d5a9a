#include "support/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace octobb::support {
namespace {

constexpr double kProgressInterval = 0.2;  // seconds
constexpr int kProgressWidth = 30;

bool beginsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

std::size_t characterCount(const std::string& utf8) {
  return std::count_if(utf8.begin(), utf8.end(), beginsCharacter);
}

}  // namespace

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text(std::vsnprintf(nullptr, 0, pattern, arguments), '\0');
  va_end(arguments);
  va_start(arguments, pattern);
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  va_end(arguments);
  return text;
}

std::string printable(std::string text) {
  const auto isControl = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  std::replace_if(text.begin(), text.end(), isControl, '?');
  return text;
}

std::string inAscii(const std::string& utf8) {
  std::string text;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    if (utf8.compare(i, 2, "°") == 0) {
      text += " degrees";
    } else if (beginsCharacter(utf8[i])) {
      text += utf8[i] >= ' ' && utf8[i] <= '~' ? utf8[i] : '?';
    }
  }
  return text;
}

std::vector<std::string> tableLines(const Table& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      widths[i] = std::max(widths[i], characterCount(row[i]));
    }
  }
  std::vector<std::string> lines;
  for (const auto& row : table) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += printable(row[i]);
      if (i + 1 < row.size()) line.append(widths[i] + 2 - characterCount(row[i]), ' ');
    }
  }
  return lines;
}

void printTable(const Table& table) {
  for (const std::string& line : tableLines(table)) std::puts(line.c_str());
}

Progress::~Progress() {
  if (shownAt_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::update(double share) {
  if (watch_.seconds() < shownAt_ + kProgressInterval || isatty(STDERR_FILENO) == 0) return;
  shownAt_ = watch_.seconds();
  share = std::clamp(share, 0.0, 1.0);
  const std::string bar(std::size_t(share * kProgressWidth), '#');
  std::fprintf(stderr, "\r%s [%-*s] %3.0f%%", label_.c_str(), kProgressWidth, bar.c_str(),
               100 * share);
}

}  // namespace octobb::support
