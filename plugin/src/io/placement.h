#pragma once

#include "io/contents.h"

namespace octobb::io {

/// Scales everything by `unit`, and leaves each instance with a rigid transform and a shape that
/// has triangles. Stretch and mirroring go into the shape, which instances that agree still share.
void makeRigid(Contents& contents, double unit);

}  // namespace octobb::io
