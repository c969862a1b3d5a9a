#include "cli/json.h"

#include <cstdio>

namespace octobb::cli {

Json toJson(const Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }

Json toJson(const Pose& pose) {
  const Eigen::Quaterniond turn = Eigen::Quaterniond(pose.rotation).normalized();
  return {{"position", toJson(pose.position)},
          {"quaternion", {turn.w(), turn.x(), turn.y(), turn.z()}}};
}

void printJson(Json answer, const inputs::Assembly& assembly) {
  answer["unit"] = assembly.inMetres ? Json("m") : Json();
  answer["warnings"] = assembly.warnings;
  std::puts(answer.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace octobb::cli
