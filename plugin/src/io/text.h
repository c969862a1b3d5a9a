#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/contents.h"

namespace octobb::io {

/// Throws a Fault if the bytes begin with the mark of UTF-16.
void refuseUtf16(std::string_view bytes);
/// The unsigned number that the bytes spell, or 2^32 - 1 if that is less.
std::size_t loadCount(std::string_view bytes, bool bigEndian);
std::string lowerCase(std::string_view text);

/// Walks through lines and their words. A word that begins with # ends its line.
class Text {
 public:
  explicit Text(std::string_view bytes) : all_(bytes), at_(all_.data()), end_(at_ + all_.size()) {}
  explicit Text(const std::vector<char>& bytes)
      : Text(std::string_view(bytes.data(), bytes.size())) {}

  /// Moves to the next line that has a word, and returns false if there is none.
  bool nextLine();
  bool atLineEnd();
  /// Empty at the end of the line.
  std::string_view word();
  std::string_view restOfLine();
  /// All that follows this line.
  std::string_view restOfFile();

  std::int64_t integer() { return toInteger(word()); }
  template <class Integer = std::int64_t>
  Integer toInteger(std::string_view word) const {
    return parse<Integer>(word, "a whole number in range");
  }
  /// Checks that the next word is a finite number, and adds it and a space to `out`.
  void copyCoordinate(std::string& out);
  /// Copies three coordinates, and ends the line of `out`.
  void copyPoint(std::string& out);

  /// Throws a Fault that names this line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  template <class Number>
  Number parse(std::string_view word, const char* kind) const;
  void skipLineBreak();

  std::string_view all_;
  const char* at_;
  const char* end_;
  bool started_ = false;
};

}  // namespace octobb::io
