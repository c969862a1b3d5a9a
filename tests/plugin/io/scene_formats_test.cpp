#include "plugin/io/samples.h"

namespace octobb::io::samples {
namespace {

class SceneFormats : public FileTest {
 protected:
  static std::filesystem::path data(const std::string& name) {
    return std::filesystem::path(OCTOBB_SOURCE_DIR) / "tests/plugin/io/data" / name;
  }
  static std::string bytesOfData(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(data(name), std::ios::binary).rdbuf();
    return bytes.str();
  }
  static Vec3 centreOf(const Part& part) {
    return part.pose * massProperties(part.mesh).frame.position;
  }
};

#ifdef OCTOBB_HAS_ASSIMP

const std::string kGltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "all", "translation": [10, 0, 0], "children": [1, 2, 3]},
            {"name": "plain", "mesh": 0},
            {"name": "turned", "mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678]},
            {"name": "mirrored", "mesh": 0, "scale": [-2, 1, 1]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5125, "count": 12, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 48}],
  "buffers": [{"uri": "my%20data.bin", "byteLength": 96}]})";

TEST_F(SceneFormats, GltfKeepsNamesPlacementsAndInstances) {
  folder_.write("my data.bin", bytesOf(kCorners) + bytesOf(kFaces));
  const Model model = read("a b.GLTF", "\xEF\xBB\xBF" + kGltf);
  ASSERT_EQ(model.parts.size(), 3u);
  EXPECT_TRUE(model.inMetres);
  EXPECT_EQ(model.parts[1].name, "turned");
  EXPECT_EQ(&model.parts[0].mesh.data(), &model.parts[1].mesh.data());
  EXPECT_TRUE(centreOf(model.parts[1]).isApprox(Vec3(9.25, 0.5, 1), 1e-6));
  EXPECT_TRUE(centreOf(model.parts[2]).isApprox(Vec3(9, 0.75, 1), 1e-6));
  EXPECT_NEAR(massProperties(model.parts[2].mesh).volume, 8, 1e-9);
  EXPECT_FALSE(model.parts[2].mesh.report().insideOut);
}

TEST_F(SceneFormats, BrokenGltfIsRefused) {
  expectRefused("a.gltf", kGltf, "data.bin");
  folder_.write("my data.bin", bytesOf(kCorners) + bytesOf(kFaces));
  expectRefused("a.gltf", kGltf.substr(0, 300), "truncated");
  expectRefused("a.gltf", replaced(kGltf, "\"count\": 12", "\"count\": 3000000000"), "");
  expectRefused("a.gltf", replaced(kGltf, "\"count\": 4", "\"count\": 3"), "inconsistent");
  folder_.write("my data.bin",
                replaced(bytesOf(kCorners), bytesOf(4.0F), bytesOf(float(NAN))) + bytesOf(kFaces));
  expectRefused("a.gltf", kGltf, "vertex");
}

const std::string kDae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="f" count="12">0 0 0 4 0 0 0 6 0 0 0 8</float_array>
<technique_common><accessor source="#f" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/>
<p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node name="n"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

TEST_F(SceneFormats, DaeIsScaledButNotTurned) {
  expectTetrahedron("a.dae", kDae);
  EXPECT_TRUE(read("a.dae", kDae).parts[0].pose.rotation.isIdentity());
}

TEST_F(SceneFormats, BrokenDaeIsRefused) {
  expectRefused("a.dae", kDae.substr(0, 700), "truncated");
  expectRefused("a.dae", replaced(kDae, "1 2 3</p>", "1 2 x</p>"), "indices");
  expectRefused("a.dae", replaced(kDae, "</node>", "<instance_geometry url='#gone'/></node>"),
                "gone");
  expectRefused("a.dae", replaced(kDae, "name=\"n\">", "id='n'><instance_node url='#n'/>"),
                "themselves");
  expectRefused("a.dae", replaced(kDae, "1 2 3</p>", "1 2 9</p>"), "");
  expectRefused("a.dae", replaced(kDae, " 1 2 3</p>", "</p>"), "");
  expectRefused("a.dae", replaced(kDae, "triangles count=\"4", "triangles count=\"2000000000"),
                "counts");
  expectRefused("a.dae", replaced(kDae, "count=\"12", "count=\"2000000000"), "counts");
}

#else
TEST_F(SceneFormats, GltfNamesItsPackage) { expectRefused("a.glb", "glTF", "libassimp-dev"); }
#endif

#ifdef OCTOBB_HAS_LIB3MF

// In centimetres: two components that are one tetrahedron, in an item that is raised by 5.
TEST_F(SceneFormats, ThreeMfKeepsUnitsPlacementsAndInstances) {
  const Model model = readModel(data("two_wedges.3mf"));
  ASSERT_EQ(model.parts.size(), 2u);
  EXPECT_EQ(model.parts[0].name, "wedge é");
  EXPECT_EQ(&model.parts[0].mesh.data(), &model.parts[1].mesh.data());
  EXPECT_TRUE(centreOf(model.parts[0]).isApprox(Vec3(0.5, 0.75, 6) / 100, 1e-6));
  EXPECT_TRUE(centreOf(model.parts[1]).isApprox(Vec3(9.25, 0.5, 6) / 100, 1e-6));
  expectRefused("a.3mf", bytesOfData("two_wedges.3mf").substr(0, 600), "truncated");
}

#else
TEST_F(SceneFormats, ThreeMfNamesItsPackage) { expectRefused("a.3mf", "PK", "lib3mf-dev"); }
#endif

#ifdef OCTOBB_HAS_OCCT

// In inches: two pins that are one cylinder, 1 wide and 2 long. The second lies along x from x = 3.
TEST_F(SceneFormats, StepKeepsUnitsPlacementsAndInstances) {
  constexpr double kInch = 0.0254;
  const Model model = readModel(data("two_pins.step"));
  ASSERT_EQ(model.parts.size(), 2u);
  EXPECT_EQ(model.parts[1].name, "pin#2");
  EXPECT_EQ(&model.parts[0].mesh.data(), &model.parts[1].mesh.data());
  EXPECT_TRUE(centreOf(model.parts[1]).isApprox(Vec3(4, 0, 0) * kInch, 1e-4));
  EXPECT_TRUE(model.parts[0].mesh.report().closed);
  EXPECT_FALSE(model.parts[0].mesh.report().insideOut);
}

TEST_F(SceneFormats, StepStraysNoFurtherThanItStates) {
  for (const double asked : {0.0, 1e-6}) {
    ReadOptions options;
    options.tessellationError = asked;
    const Part pin = readModel(data("two_pins.step"), options).parts[0];
    EXPECT_LE(pin.tessellationError, asked > 0 ? 1.001 * asked : 2e-5);
    for (const auto& [a, b, c] : pin.mesh.triangles()) {
      const std::vector<Vec3>& v = pin.mesh.vertices();
      if (std::abs(v[a].z() - v[b].z()) < 1e-9) continue;
      EXPECT_LE(0.0127 - ((v[a] + v[b]) / 2).head<2>().norm(), pin.tessellationError);
    }
  }
}

TEST_F(SceneFormats, BrokenStepIsRefused) {
  const std::string text = bytesOfData("two_pins.step");
  EXPECT_EQ(read("a.STP", "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")).parts.size(), 2u);
  expectRefused("a.step", text.substr(0, text.size() / 2), "truncated");
  const std::size_t line = text.rfind('\n', text.find("CYLINDRICAL_SURFACE"));
  expectRefused("a.step", text.substr(0, line) + text.substr(text.find('\n', line + 1)),
                "inconsistent");
}

#else
TEST_F(SceneFormats, StepNamesItsPackage) {
  expectRefused("a.step", "ISO", "libocct-data-exchange-dev");
}
#endif

}  // namespace
}  // namespace octobb::io::samples
