// The project's own parts, at true scale, for demos, benchmarks and tests.
#pragma once

#include "scenes/parts/solids.h"
#include "scenes/parts/threads.h"
#include "scenes/parts/tools.h"
