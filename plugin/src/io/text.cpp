#include "io/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace octobb::io {
namespace {

constexpr std::size_t kLongestQuote = 32;
// Assimp reads the digits before the point into 64 bits, and gives zero if they overflow.
constexpr double kLargestCoordinate = 1e18;

bool isLineBreak(char c) { return c == '\n' || c == '\r'; }
bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

void refuseUtf16(std::string_view bytes) {
  if (bytes.substr(0, 2) == "\xFF\xFE" || bytes.substr(0, 2) == "\xFE\xFF") {
    throw Fault("it is UTF-16 text; save it as UTF-8 or ASCII");
  }
}

std::size_t loadCount(std::string_view bytes, bool bigEndian) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    count = count << 8 | static_cast<unsigned char>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
  }
  return std::min<std::uint64_t>(count, UINT32_MAX);
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return result;
}

void Text::skipLineBreak() {
  at_ = std::find_if(at_, end_, isLineBreak);
  if (at_ != end_ && *at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
}

bool Text::nextLine() {
  if (started_) skipLineBreak();
  started_ = true;
  while (at_ != end_ && atLineEnd()) skipLineBreak();
  return at_ != end_;
}

bool Text::atLineEnd() {
  while (at_ != end_ && !isLineBreak(*at_)) {
    if (*at_ == '\\' && at_ + 1 != end_ && isLineBreak(at_[1])) {
      skipLineBreak();  // the line is continued
    } else if (isBlank(*at_)) {
      ++at_;
    } else {
      return *at_ == '#';
    }
  }
  return true;
}

std::string_view Text::word() {
  if (atLineEnd()) return {};
  const char* first = at_;
  while (at_ != end_ && !isBlank(*at_)) ++at_;
  return {first, std::size_t(at_ - first)};
}

std::string_view Text::restOfLine() {
  atLineEnd();
  const char* first = at_;
  at_ = std::find_if(at_, end_, isLineBreak);
  const char* last = at_;
  while (last != first && isBlank(last[-1])) --last;
  return {first, std::size_t(last - first)};
}

std::string_view Text::restOfFile() {
  skipLineBreak();
  return {at_, std::size_t(end_ - at_)};
}

template <class Number>
Number Text::parse(std::string_view word, const char* kind) const {
  if (word.empty()) fail(at_ == end_ ? "the file is truncated" : "a number is missing");
  const char* last = word.data() + word.size();
  Number value{};
  const auto [stop, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), last, value);
  if (error != std::errc() || stop != last) {
    fail('"' + std::string(word.substr(0, kLongestQuote)) + "\" is not " + kind +
         (stop != last && *stop == ',' ? "; write decimals with a point, and no commas" : ""));
  }
  return value;
}

template std::int32_t Text::parse(std::string_view, const char*) const;
template std::int64_t Text::parse(std::string_view, const char*) const;

void Text::copyCoordinate(std::string& out) {
  const std::string_view number = word();
  if (!(std::abs(parse<double>(number, "a number")) < kLargestCoordinate)) {
    fail("a vertex is NaN, or beyond 1e18");
  }
  if (number[0] == '.') out += '0';  // or Assimp drops the vertex
  out.append(number).push_back(' ');
}

void Text::copyPoint(std::string& out) {
  for (int k = 0; k < 3; ++k) copyCoordinate(out);
  out.back() = '\n';
}

void Text::fail(const std::string& cause) const {
  const auto line =
      std::max(std::count(all_.data(), at_, '\n'), std::count(all_.data(), at_, '\r'));
  throw Fault("line " + std::to_string(line + 1) + ": " + cause);
}

}  // namespace octobb::io
