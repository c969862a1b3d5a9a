#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/contents.h"

namespace octobb::io {

/// Drops a UTF-8 byte order mark. Throws a Fault for UTF-16.
std::string_view withoutByteOrderMark(std::string_view bytes);
std::string lowerCase(std::string_view text);

/// Walks through lines and their words. A word that begins with # ends its line.
class Text {
 public:
  explicit Text(std::string_view bytes)
      : all_(withoutByteOrderMark(bytes)), at_(all_.data()), end_(at_ + all_.size()) {}

  /// Moves to the next line that has a word, and returns false if there is none.
  bool nextLine();
  bool atLineEnd();
  /// Empty at the end of the line.
  std::string_view word();
  std::string_view restOfLine();
  /// All that follows this line.
  std::string_view restOfFile();

  /// Any number, NaN included.
  double number() { return toNumber(word()); }
  std::int64_t integer() { return toInteger(word()); }
  std::int64_t toInteger(std::string_view word) const;
  /// Three finite numbers.
  Vec3 point();

  /// Throws a Fault that names this line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  double toNumber(std::string_view word) const;
  template <class Number>
  Number parse(std::string_view word, const char* kind) const;
  void skipLineBreak();

  std::string_view all_;
  const char* at_;
  const char* end_;
  bool started_ = false;
};

}  // namespace octobb::io
