// Float and double Bullet share their symbols but not their layouts, so a mixture would link and
// then crash. With every name of the adapter in this inline namespace, a mixture fails to link.
#pragma once

#ifdef BT_USE_DOUBLE_PRECISION
#define OCTOBB_PRECISION built_for_double_precision_bullet
#else
#define OCTOBB_PRECISION built_for_single_precision_bullet
#endif
