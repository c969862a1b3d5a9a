// Open CASCADE brings some sixty libraries and 30 ms of start-up to a program that links it. So
// the STEP reader is a module, loaded when the first STEP file is.
#pragma once

#include <string_view>

#include "io/contents.h"

/// `tessellationError` is as in ReadOptions. Throws a Fault. Not for two threads at once.
extern "C" __attribute__((visibility("default"))) void octobbReadStep(
    const char* file, std::string_view text, double tessellationError,
    octobb::io::Contents& contents);
