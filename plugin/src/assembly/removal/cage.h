#pragma once

#include <vector>

#include "assembly/removal/workspace.h"

namespace octobb::assembly {

/// The parts that hold in a ball which fits inside the part, and so hold the part under any motion.
/// Empty if that is not so, or not quickly proved. A gap counts as shut if it is narrower than the
/// ball by `slack` of its size; less slack takes longer.
std::vector<PartId> cageAround(const Workspace& space, const Box& exit, double slack);

}  // namespace octobb::assembly
