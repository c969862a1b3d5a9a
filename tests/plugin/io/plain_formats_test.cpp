#include "plugin/io/samples.h"

namespace octobb::io::samples {
namespace {

using PlainFormats = FileTest;

#ifdef OCTOBB_HAS_ASSIMP

TEST_F(PlainFormats, TextReadsTheSameHoweverItIsSaved) {
  const std::pair<std::string, std::string> files[] = {
      {"a.obj", kObj}, {"a.OFF", kOff}, {"pièce 1.Ply", kTextPly}, {"a.STL", textStl()}};
  for (const auto& [name, text] : files) {
    std::string upper = text;
    for (char& c : upper) c = char(std::toupper(c));
    for (const std::string& variant :
         {text, upper, "\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"), replaced(text, " ", "\t "), replaced(text, "\n", " \n\n  "),
          text.substr(0, text.size() - 1), replaced(text, "2 0 0", "+2.0e+00 -0 .0")}) {
      expectTetrahedron(name, variant);
    }
  }
}

TEST_F(PlainFormats, Binary) {
  expectTetrahedron("a.stl", binaryStl());
  expectTetrahedron("a.ply", binaryPly(false));
  expectTetrahedron("a.ply", binaryPly(true));
  std::string startsWithLineFeed = binaryPly(false);
  startsWithLineFeed[plyHeader("binary_little_endian").size()] = '\n';
  expectTetrahedron("a.ply", startsWithLineFeed);
  expectTetrahedron("a.stl", binaryStl().replace(0, 3, "\xEF\xBB\xBF") + "\r\n");
}

TEST_F(PlainFormats, ObjExtrasArePassedOver) {
  expectTetrahedron("a.obj", "mtllib gone.mtl\n" + kObjCorners +
                                 "v 9 9 9 # unused\nvn 0 0 1\nusemtl x\nl 1 5\np 5\nf 1 5\n"
                                 "f 1//1 3//1 2//1\nf -5/1 -4/1 -2/1\nf 1 4 \\\n 3\nf 2 3 4\n");
}

TEST_F(PlainFormats, RoundingFarFromTheOriginIsPointedOut) {
  const std::string obj = "v X.125 0 0\nv X 1 0\nv X 0 1\nf 1 2 3\n";
  const Model near = read("a.obj", replaced(obj, "X", "1000"));
  EXPECT_EQ(near.parts[0].mesh.bounds().max().x(), 1000.125);
  EXPECT_TRUE(near.warnings.empty());
  const Model far = read("a.obj", replaced(obj, "X", "2000"));
  ASSERT_EQ(far.warnings.size(), 1u);
  EXPECT_NE(far.warnings[0].find("far from the origin"), std::string::npos);
}

TEST_F(PlainFormats, SpellingsThatAssimpAloneMisreads) {
  expectTetrahedron("a.obj", replaced(kObj, "f 1 2 4", "f +1 02 4 # a face"));
  expectTetrahedron("a.obj", replaced(kObj, "v 2 0 0", "v 2 0 0 1 0 0 0.5"));
  expectTetrahedron("a.obj", kObj.substr(kObjCorners.size()) + kObjCorners);
  expectTetrahedron("a.off", replaced(kOff, "3 0 1 3\n", "# a face\n3 0 1 3 255 0 0\n"));
  expectTetrahedron("a.stl", replaced(textStl(), "normal 0", "normal -1.#IND"));
  expectTetrahedron("a.stl", replaced(textStl(), "sample", "a vertex or facet"));
  expectTetrahedron("a.ply", replaced(replaced(kTextPly, "float", "int"), "2 0 0", "2.0 0 0"));
  const std::string camera = "element camera 1\nproperty uchar zoom\nelement vertex";
  expectTetrahedron("a.ply", replaced(replaced(binaryPly(false), "element vertex", camera),
                                      "end_header\n", "end_header\nZ"));
  const std::string strips =
      replaced(replaced(plyHeader("ascii"), "face 4", "tristrips 1"), "uint", "int");
  expectTetrahedron("a.ply", strips + kCornerLines + "9 0 2 1 3 -1 1 3 0 2\n");
}

TEST_F(PlainFormats, OffFaceOfManyCorners) {
  std::string off = "OFF 12 1 0\n";
  for (int i = 0; i < 12; ++i)
    off += std::to_string(i < 6 ? i : 11 - i) + (i < 6 ? " 0 0\n" : " 1 0\n");
  const Model model = read("a.off", off + "12 0 1 2 3 4 5 6 7 8 9 10 11\n");
  EXPECT_NEAR(massProperties(model.parts[0].mesh).area, 5, 1e-12);
}

TEST_F(PlainFormats, ConcaveFace) {
  const Model model =
      read("a.off", "OFF 6 1 0\n2 0 0\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n6 0 1 2 3 4 5\n");
  EXPECT_NEAR(massProperties(model.parts[0].mesh).area, 3, 1e-12);
}

TEST_F(PlainFormats, ObjectsArePartsButPatchesOfASolidAreOne) {
  const std::string faces = "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n";
  const Model model = read("a.obj", "o left one\n" + kObjCorners + faces + "o b\n" + kObjCorners +
                                        faces + "o b\n" + kObjCorners + faces);
  ASSERT_EQ(model.parts.size(), 3u);
  EXPECT_EQ(model.parts[0].name, "left one");
  EXPECT_EQ(model.parts[2].name, "b#2");
  const std::string patches = replaced(kObj, "f ", "o patch\nf ");
  expectTetrahedron("whole.obj", patches);
  EXPECT_EQ(read("whole.obj", patches).parts[0].name, "whole");
  EXPECT_EQ(read("a.stl", textStl() + textStl()).parts[1].name, "sample#2");
  EXPECT_EQ(readMesh(folder_.path() / "a.stl").triangles().size(), 8u);
}

TEST_F(PlainFormats, UnitIsAppliedOnlyWhenGiven) {
  EXPECT_FALSE(read("a.obj", kObj).inMetres);
  ReadOptions options;
  options.unit = 1e-3;
  const Model model = read("a.obj", kObj, options);
  EXPECT_TRUE(model.inMetres);
  EXPECT_DOUBLE_EQ(model.parts[0].mesh.bounds().sizes().z(), 0.004);
}

TEST_F(PlainFormats, EveryTruncationIsRefused) {
  const std::pair<std::string, std::string> files[] = {
      {"a.stl", binaryStl()},
      {"a.ply", binaryPly(false)},
      {"a.stl", textStl().substr(0, textStl().rfind(" sample"))},
      {"a.ply", kTextPly.substr(0, kTextPly.size() - 1)},
      {"a.off", kOff.substr(0, kOff.size() - 1)}};
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      expectRefused(name, bytes.substr(0, size), "");
  }
  expectRefused("a.obj", kObj.substr(0, kObj.size() - 3), "truncated");
}

TEST_F(PlainFormats, RefusalsNameTheCause) {
  expectRefused("a.obj", "", "empty");
  expectRefused("a.obj", kObjCorners + "l 1 2\n", "no triangles");
  expectRefused("a.obj", kObj + "f 1 2 5\n", "line 9: a face uses vertex 5");
  expectRefused("a.obj", kObj + "f 0 1 2\n", "vertex 0");
  expectRefused("a.obj", replaced(kObj, "v 2", "v nan"), "line 2: a vertex is NaN");
  expectRefused("a.obj", replaced(kObj, "v 2", "v 2,5"), "\"2,5\" is not a number");
  expectRefused("a.obj", std::string("\xFF\xFEv\0", 4), "UTF-16");
  expectRefused("a.off", replaced(kOff, "3 1 2 3", "3 1 2 4"), "no vertex 4");
  expectRefused("a.off", replaced(kOff, "4 4 0", "4 3 0"), "more than");
  expectRefused("a.ply", replaced(kTextPly, "3 1 2 3", "3 1 2 4"), "vertex 4");
  expectRefused("a.ply", replaced(kTextPly, "3 1 2 3", "3 1 2 4294967299"), "in range");
  expectRefused("a.ply", replaced(kTextPly, "3 1 2 3", "2000000000 1 2 3"), "missing");
  expectRefused("a.ply", replaced(kTextPly, "float z", "float w"), "lack x, y or z");
  expectRefused("a.ply", replaced(kTextPly, "2 0 0", "7 2 0 0"), "line 12: it holds more");
  expectRefused("a.ply", replaced(binaryPly(true), "big_endian", "big"), "format");
  expectRefused("a.stl", binaryStl(3), "inconsistent");
  expectRefused("a.stl", replaced(binaryStl(), bytesOf(4.0F), bytesOf(float(NAN))), "NaN");
  expectRefused("a.txt", kObj, "extension");
  EXPECT_THROW(readModel(folder_.path() / "missing.obj"), Error);
}

TEST_F(PlainFormats, BillionsClaimedAreRefused) {
  expectRefused("a.stl", binaryStl(4'000'000'000), "claims 4000000000");
  expectRefused("a.off", replaced(kOff, "4 4 0", "4 4000000000 0"), "claims 4000000000");
  expectRefused("a.ply", replaced(binaryPly(true), "face 4", "face 4000000000"),
                "claims 4000000000");
}

#else

TEST_F(PlainFormats, NameTheirPackage) { expectRefused("a.obj", kObj, "libassimp-dev"); }

#endif

}  // namespace
}  // namespace octobb::io::samples
