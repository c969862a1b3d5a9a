// What one removal and a whole disassembly share.
#pragma once

#include <octobb/removal.h>

#include "assembly/removal/workspace.h"

namespace octobb::assembly {

void checkOptions(const RemovalOptions& options);

/// The box round all parts but `except`, which may name none.
Box boundsOfParts(const Scene& scene, std::optional<PartId> except);

/// As findRemoval(), with no checks, until the part is clear of `exit`.
Removal planRemoval(const Scene& scene, PartId part, const Box& exit, const RemovalOptions& options,
                    WhiskerStore& whiskers);

}  // namespace octobb::assembly
