#pragma once

#include <string>
#include <vector>

namespace octobb {

/// The instruction set that the kernels run on, such as "AVX2" or "NEON".
std::string simdTarget();

/// Those that both this build and this processor have, best first. The best is the default.
std::vector<std::string> simdTargets();

/// Chooses one of simdTargets(), or the default for an empty name. Results never depend on it.
/// It is meant for tests, as it also holds for any other user of Highway in the process. Call it
/// while no other thread is inside octobb. Throws std::invalid_argument for any other name.
void setSimdTarget(const std::string& name);

}  // namespace octobb
