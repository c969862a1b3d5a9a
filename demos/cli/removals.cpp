#include "cli/removals.h"

#include "support/terminal.h"

namespace octobb::cli {
namespace {

// In radians. A leg that turns less is told as a pull.
constexpr double kLeastToldAngle = 0.05;

struct LegFacts {
  bool turns;
  Vec3 direction;  // of the pull, or of the axis that the turn is anticlockwise about
  Vec3 point;      // the part's centre, or the nearest point of the axis
  double angle, advance;
};

std::vector<LegFacts> factsOf(const io::Part& part, const Removal& removal) {
  std::vector<LegFacts> facts;
  Vec3 centre = part.pose * part.mesh.bounds().center();
  for (const Screw& leg : removal.legs) {
    const double angle = leg.angular.norm();
    const Vec3 velocity = leg.velocity(centre);
    if (angle < kLeastToldAngle) {
      facts.push_back({false, velocity.normalized(), centre, angle, velocity.norm()});
    } else {
      const Vec3 axis = leg.angular / angle;
      facts.push_back(
          {true, axis, centre + axis.cross(velocity) / angle, angle, velocity.dot(axis)});
    }
    centre = leg.at(1) * centre;
  }
  return facts;
}

std::string directionText(const Vec3& direction) {
  // Adding zero turns a negative zero into a plain one.
  const Vec3 rounded = (1000 * direction).array().round() / 1000 + 0.0;
  return support::format("(%g, %g, %g)", rounded.x(), rounded.y(), rounded.z());
}

std::string describeLeg(const Assembly& assembly, const LegFacts& leg) {
  if (!leg.turns) {
    return "pull " + assembly.format(leg.advance) + " along " + directionText(leg.direction);
  }
  const double turns = leg.angle / (2 * M_PI);
  if (turns < 1) {
    return support::format("turn %.1f° about %s through (%s), advancing %s", 360 * turns,
                           directionText(leg.direction).c_str(), assembly.format(leg.point).c_str(),
                           assembly.format(leg.advance).c_str());
  }
  return support::format("unscrew %.1f turns along %s: %s hand, %s a turn", turns,
                         directionText(std::copysign(1.0, leg.advance) * leg.direction).c_str(),
                         leg.advance > 0 ? "right" : "left",
                         assembly.format(std::abs(leg.advance) / turns).c_str());
}

const char* outcomeName(RemovalOutcome outcome) {
  switch (outcome) {
    case RemovalOutcome::kFound:
      return "found";
    case RemovalOutcome::kCaged:
      return "caged";
    case RemovalOutcome::kOverlapping:
      return "overlapping";
    default:
      return "not found";
  }
}

}  // namespace

void RemovalArguments::addTo(CLI::App& command) {
  inputs.addTo(command);
  addLength(command, "--tolerance", tolerance,
            "How deep a part that starts in touch may go (default: from its thickness)");
  command.add_option("--stations", stations, "Search from at most this many places for each part")
      ->type_name("N")
      ->capture_default_str()
      ->check(CLI::Range(1, 100'000).description(""));
  outputs.addTo(command);
}

RemovalOptions RemovalArguments::options(const Assembly& assembly) const {
  RemovalOptions result;
  result.tolerance = assembly.length(tolerance);
  result.maxStations = stations;
  if (!tolerance.empty() && result.tolerance == 0) {
    throw std::invalid_argument("--tolerance must be more than zero");
  }
  return result;
}

Json removalToJson(const Assembly& assembly, const Removal& removal) {
  const io::Part& part = assembly.parts[removal.part];
  Json legs = Json::array();
  for (const LegFacts& leg : factsOf(part, removal)) {
    legs.push_back({{"kind", leg.turns ? "turn" : "pull"},
                    {"direction", toJson(leg.direction)},
                    {"point", toJson(leg.point)},
                    {"angle", leg.angle},
                    {"advance", leg.advance}});
  }
  Json path = Json::array();
  for (const Pose& pose : removal.path) path.push_back(toJson(pose));
  Json blockers = Json::array();
  for (const PartId blocker : removal.blockers) blockers.push_back(assembly.parts[blocker].name);
  return {{"part", part.name},
          {"found", removal.found()},
          {"outcome", outcomeName(removal.outcome)},
          {"tolerance", removal.tolerance},
          {"legs", legs},
          {"path", path},
          {"blockers", blockers}};
}

std::vector<std::string> describeLegs(const Assembly& assembly, const Removal& removal) {
  std::vector<std::string> lines;
  for (const LegFacts& leg : factsOf(assembly.parts[removal.part], removal)) {
    lines.push_back(describeLeg(assembly, leg));
  }
  return lines;
}

std::string describeFailure(const Assembly& assembly, const Removal& removal) {
  std::string names;
  for (const PartId blocker : removal.blockers) {
    names += (names.empty() ? "" : ", ") + assembly.parts[blocker].name;
  }
  const std::string& name = assembly.parts[removal.part].name;
  if (removal.outcome == RemovalOutcome::kCaged) {
    return name + " cannot come out: it is shut in by " + names;
  }
  if (removal.outcome == RemovalOutcome::kOverlapping) {
    return name + " overlaps " + names + " by more than a --tolerance of " +
           assembly.format(removal.tolerance) + " frees";
  }
  return "No way out was found for " + name + "; in the way: " + names;
}

}  // namespace octobb::cli
