#include "contact/motion/shield.h"

#include <algorithm>

namespace octobb::contact {
namespace {

// Count. The floor need not come first: the wall between two tiles may seem to.
constexpr int kPlanesTried = 3;

}  // namespace

Landing::Landing(std::uint32_t pointName, std::uint32_t faceName, const Contact& contact,
                 double size)
    : point(pointName), face(faceName) {
  const double gap = std::max(0.0, contact.distance), left = gap - contact.closing;
  lateness = left < 0 ? gap / contact.closing : 1 + left / size;
}

std::optional<Shield> findShield(const Surface& ground, double slop, std::vector<Landing>& landings,
                                 CatchesAll catchesAll) {
  thread_local std::vector<std::uint32_t> landed;
  for (int i = 0; i < kPlanesTried && !landings.empty(); ++i) {
    const auto isEarlier = [](const Landing& x, const Landing& y) {
      return x.lateness < y.lateness;
    };
    const Shield shield(ground, std::min_element(landings.begin(), landings.end(), isEarlier)->face,
                        slop);
    landed.clear();
    const auto takeIfOnIt = [&shield](const Landing& landing) {
      if (!shield.liesIn(landing.face)) return false;
      landed.push_back(landing.point);
      return true;
    };
    landings.erase(std::remove_if(landings.begin(), landings.end(), takeIfOnIt), landings.end());
    std::sort(landed.begin(), landed.end());
    if (catchesAll(shield, landed)) return shield;
  }
  return std::nullopt;
}

}  // namespace octobb::contact
