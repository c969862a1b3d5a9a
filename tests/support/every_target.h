#pragma once

#include <gtest/gtest.h>
#include <octobb/simd.h>

#include <string>

namespace octobb::test {

/// Runs `check` once on each SIMD target that the machine has.
template <class Check>
void onEveryTarget(const Check& check) {
  for (const std::string& target : simdTargets()) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    check();
  }
  setSimdTarget("");
}

}  // namespace octobb::test
