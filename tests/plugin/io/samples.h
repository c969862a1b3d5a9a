// The tetrahedron on the origin and (2, 0, 0), (0, 3, 0) and (0, 0, 4), of volume 4, in each
// format.
#pragma once

#include <gtest/gtest.h>
#include <octobb/io.h>
#include <octobb/mass.h>

#include <algorithm>
#include <cstring>

#include "support/scratch_folder.h"

namespace octobb::io::samples {

constexpr float kCorners[4][3] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 4}};
constexpr std::uint32_t kFaces[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
inline const std::string kCornerLines = "0 0 0\n2 0 0\n0 3 0\n0 0 4\n";
inline const std::string kFaceLines = "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";

inline const std::string kObjCorners = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\n";
inline const std::string kObj = kObjCorners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
inline const std::string kOff = "OFF\n4 4 0\n" + kCornerLines + kFaceLines;

template <class Value>
std::string bytesOf(const Value& value, bool reversed = false) {
  std::string bytes(sizeof value, '\0');
  std::memcpy(bytes.data(), &value, sizeof value);
  if (reversed) std::reverse(bytes.begin(), bytes.end());
  return bytes;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string plyHeader(const std::string& format) {
  return "ply\nformat " + format +
         " 1.0\ncomment a sample\nelement vertex 4\nproperty float x\nproperty float y\n"
         "property float z\nelement face 4\nproperty list uchar uint vertex_indices\nend_header\n";
}
inline const std::string kTextPly = plyHeader("ascii") + kCornerLines + kFaceLines;

inline std::string binaryPly(bool bigEndian) {
  std::string bytes = plyHeader(bigEndian ? "binary_big_endian" : "binary_little_endian");
  for (const auto& corner : kCorners) {
    for (const float value : corner) bytes += bytesOf(value, bigEndian);
  }
  for (const auto& face : kFaces) {
    bytes += '\3';
    for (const std::uint32_t index : face) bytes += bytesOf(index, bigEndian);
  }
  return bytes;
}

inline std::string textStl() {
  std::string text = "solid sample\n";
  for (const auto& face : kFaces) {
    text += "facet normal 0 0 0\n outer loop\n";
    for (const std::uint32_t index : face) text += "  vertex " + kCornerLines.substr(6 * index, 6);
    text += " endloop\nendfacet\n";
  }
  return text + "endsolid sample\n";
}

inline std::string binaryStl(std::uint32_t claimed = 4) {
  std::string bytes = "solid, says the header" + std::string(58, ' ') + bytesOf(claimed);
  for (const auto& face : kFaces) {
    bytes += std::string(12, '\0');
    for (const std::uint32_t index : face) bytes += bytesOf(kCorners[index]);
    bytes += std::string(2, '\0');
  }
  return bytes;
}

class FileTest : public testing::Test {
 protected:
  Model read(const std::string& name, const std::string& bytes, const ReadOptions& options = {}) {
    std::filesystem::remove(folder_.path() / name);  // overwriting waits for the disk
    return readModel(folder_.write(name, bytes), options);
  }

  void expectTetrahedron(const std::string& name, const std::string& bytes) {
    SCOPED_TRACE(name + ":\n" + bytes);
    const Model model = read(name, bytes);
    ASSERT_EQ(model.parts.size(), 1u);
    const Mesh& mesh = model.parts[0].mesh;
    EXPECT_EQ(mesh.triangles().size(), 4u);
    EXPECT_EQ(mesh.bounds().sizes(), Vec3(2, 3, 4));
    EXPECT_NEAR(massProperties(mesh).volume, 4, 1e-12);
    EXPECT_FALSE(mesh.report().insideOut);
  }

  void expectRefused(const std::string& name, const std::string& bytes, const std::string& cause) {
    try {
      read(name, bytes);
      ADD_FAILURE() << name << " was read, in " << bytes.size() << " bytes";
    } catch (const Error& error) {
      const std::string message = error.what();
      EXPECT_NE(message.find(name), std::string::npos) << message;
      EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
  }

  test::ScratchFolder folder_;
};

}  // namespace octobb::io::samples
