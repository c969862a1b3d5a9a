// Real parts against FCL's answers. The parts and the tables of answers are not in the repository:
// they are read from a folder beside it, and the tests are skipped without that.
#include <gtest/gtest.h>
#include <octobb/io.h>
#include <octobb/octobb.h>

#include <fstream>
#include <map>
#include <sstream>

#include "support/test_meshes.h"

namespace octobb::test {
namespace {

std::vector<std::string> splitAt(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream >> std::ws, piece, separator);) {
    pieces.push_back(piece.substr(0, piece.find_last_not_of(' ') + 1));
  }
  return pieces;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Half a unit in the last digit, and what the files' coordinates lose as floats.
void expectPrinted(double value, const std::string& printed, double size) {
  const auto decimals = static_cast<double>(printed.size() - printed.find('.') - 1);
  EXPECT_NEAR(value, std::stod(printed), 0.5 * std::pow(10, -decimals) + 1e-7 * size);
}

class RealParts : public testing::Test {
 protected:
  void SetUp() override {
    std::ifstream file(folder_ / "SOURCES.md");
    if (!file) GTEST_SKIP() << "there are no real parts in " << folder_;
    for (std::string line; std::getline(file, line);) {
      line = replaced(replaced(line, "`", ""), "\u2212", "-");
      line = replaced(line, "\u00b1y free", "+y free, -y free");
      const std::vector<std::string> row = splitAt(line, '|');
      if (row.size() == 9 && row[1].find('.') != std::string::npos)
        files_[std::filesystem::path(row[1]).stem().string()] = row;
      if (row.size() == 7 && row[3].find("\u00b0") != std::string::npos) fits_.push_back(row);
      if (line.find("dz = ") != std::string::npos) helices_.push_back(line);
    }
  }

  const Mesh& inMillimetres(const std::string& name) {
    if (meshes_.count(name) == 0) {
      const std::vector<std::string>& row = files_.at(name);
      const Mesh mesh = io::readMesh(folder_ / row[1]);
      meshes_.emplace(
          name,
          Shape{mesh.vertices(), mesh.triangles()}.moved({}, row[4] == "m" ? 1000 : 1).mesh());
    }
    return meshes_.at(name);
  }

  const std::filesystem::path folder_ = OCTOBB_SOURCE_DIR "/../shared/meshes";
  std::map<std::string, std::vector<std::string>> files_;
  std::vector<std::vector<std::string>> fits_;
  std::vector<std::string> helices_;
  std::map<std::string, Mesh> meshes_;
};

TEST_F(RealParts, AreSolidsOfTheStatedVolumeEvenWhenCracked) {
  ASSERT_FALSE(files_.empty());
  for (const auto& [name, row] : files_) {
    const Mesh mesh = io::readMesh(folder_ / row[1]);
    EXPECT_TRUE(mesh.report().closed) << name;
    EXPECT_EQ(mesh.report().crackedEdges > 0, row[8].rfind("cracked", 0) == 0) << name;
    EXPECT_NEAR(massProperties(mesh).volume / std::stod(row[7]), 1, 5e-5) << name;
  }
}

TEST_F(RealParts, HaveTheStatedDistancesAndTravels) {
  ASSERT_FALSE(fits_.empty());
  for (const std::vector<std::string>& row : fits_) {
    SCOPED_TRACE(testing::PrintToString(row));
    const Mesh& a = inMillimetres(row[1]);
    const Mesh& b = inMillimetres(row[2]);
    const double size = b.bounds().diagonal().norm();
    const Pose pose = turnedAboutZ(std::stod(row[3]), {0, 0, std::stod(row[4])});
    EXPECT_EQ(collide(a, pose, b, {}), row[5] == "crossing");
    if (row[5] != "crossing") expectPrinted(distance(a, pose, b, {}).value, row[5], size);
    // Each is like "+z 0.116345" or "-y free".
    for (const std::string& travel : splitAt(row[6], ',')) {
      const Vec3 direction = (travel[0] == '-' ? -1 : 1) * Vec3::Unit(travel[1] - 'x');
      const double found = freeTravel(a, pose, direction, b, {});
      if (travel.substr(3) == "free") {
        EXPECT_TRUE(std::isinf(found)) << travel;
      } else {
        expectPrinted(found, travel.substr(3), size);
      }
    }
  }
}

TEST_F(RealParts, NutsUnscrewWithTheStatedClearance) {
  ASSERT_FALSE(helices_.empty());
  for (const std::string& line : helices_) {
    const auto after = [&](const std::string& words) {
      return line.substr(line.find(words) + words.size());
    };
    const std::string thread = std::to_string(std::stoi(after("- M")));
    const Mesh& nut = inMillimetres("nut_m" + thread);
    const Mesh& bolt = inMillimetres("bolt_m" + thread);
    double least = INFINITY;
    for (int degrees = 0; degrees <= 360 * std::stoi(after("for ")); degrees += 15) {
      const double rise = std::stod(after("dz = ")) + std::stod(after("+ ")) * degrees / 360;
      const auto nearest =
          distanceWithin(nut, turnedAboutZ(degrees, {0, 0, rise}), bolt, {}, least);
      if (nearest) least = nearest->value;
    }
    const std::string printed = after("way is ");
    expectPrinted(least, printed.substr(0, printed.rfind('.')), bolt.bounds().diagonal().norm());
  }
}

}  // namespace
}  // namespace octobb::test
