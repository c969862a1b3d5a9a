#pragma once

#include <algorithm>
#include <cstring>

namespace octobb::io {

template <class Value>
Value loadBinary(const char* bytes, bool bigEndian = false) {
  char copy[sizeof(Value)];
  std::memcpy(copy, bytes, sizeof copy);
  if (bigEndian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)) std::reverse(copy, copy + sizeof copy);
  Value value;
  std::memcpy(&value, copy, sizeof value);
  return value;
}

}  // namespace octobb::io
