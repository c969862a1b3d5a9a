#pragma once

#include <string_view>

namespace octobb::io {

/// Throws a Fault for what Assimp's DAE reader does not survive: a word among the indices, on which
/// it fills the memory, and a node that holds itself, on which it overflows the stack.
void checkDae(std::string_view xml);

}  // namespace octobb::io
