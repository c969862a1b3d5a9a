#include "io/binary.h"
#include "io/readers.h"
#include "io/shapes.h"
#include "io/text.h"

namespace octobb::io {
namespace {

constexpr std::size_t kStlHeaderBytes = 84;
constexpr std::size_t kStlFacetBytes = 50;

// Binary files often begin with "solid" too. But their count or first facet holds a zero byte.
bool isTextStl(std::string_view bytes) {
  if (bytes.substr(0, kStlHeaderBytes + kStlFacetBytes).find('\0', 80) != std::string_view::npos) {
    return false;
  }
  Text text(bytes);
  return text.nextLine() && lowerCase(text.word().substr(0, 5)) == "solid";
}

// The facets that a binary file holds, which must be those that it claims.
std::size_t countBinaryFacets(std::string_view bytes) {
  if (bytes.size() < kStlHeaderBytes) throw Fault("it is truncated, or not STL");
  const std::size_t claimed = loadBinary<std::uint32_t>(&bytes[80]);
  const std::size_t held = (bytes.size() - kStlHeaderBytes) / kStlFacetBytes;
  if (claimed == held) return held;
  withoutByteOrderMark(bytes);
  throw Fault(std::string(claimed > held ? "it is truncated, or not STL" : "it is inconsistent") +
              ": its header claims " + std::to_string(claimed) +
              " triangles, but it has room for " + std::to_string(held));
}

Contents readBinaryStl(std::string_view bytes) {
  const std::size_t count = countBinaryFacets(bytes);
  Shape shape;
  shape.vertices.resize(3 * count);
  shape.triangles.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const char* corners = &bytes[kStlHeaderBytes + i * kStlFacetBytes + 3 * sizeof(float)];
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
      Vec3& vertex = shape.vertices[3 * i + corner];
      for (int k = 0; k < 3; ++k) {
        vertex[k] = loadBinary<float>(corners + (3 * corner + k) * sizeof(float));
      }
      if (!vertex.allFinite()) {
        throw Fault("triangle " + std::to_string(i) + " has a vertex that is NaN or infinite");
      }
      shape.triangles[i][corner] = 3 * i + corner;
    }
  }
  weld(shape);
  return singlePart(std::move(shape));
}

// Reads up to "endsolid".
void readStlSolid(Text& text, Shape& shape) {
  std::vector<std::uint32_t> corners;
  do {
    while (!text.atLineEnd()) {
      std::string keyword = lowerCase(text.word());
      if (keyword == "end") keyword += lowerCase(text.word());
      if (keyword == "vertex") {
        corners.push_back(std::uint32_t(shape.vertices.size()));
        shape.vertices.push_back(text.point());
      } else if (keyword == "endloop") {
        if (corners.size() < 3) text.fail("a facet has under three vertices");
        addPolygon(shape, corners);
        corners.clear();
      } else if (keyword == "facet" || keyword.rfind("endsolid", 0) == 0) {
        if (!corners.empty()) text.fail("a facet has no \"endloop\"");
        if (keyword != "facet") return;
      }
    }
  } while (text.nextLine());
  throw Fault("it is truncated: \"endsolid\" is missing");
}

Contents readTextStl(Text text) {
  Shape shape;
  std::vector<Group> solids;
  while (text.nextLine()) {
    if (lowerCase(text.word().substr(0, 5)) != "solid") text.fail("\"solid\" should come here");
    solids.push_back({std::string(text.restOfLine()), solids.size(), shape.triangles.size()});
    readStlSolid(text, shape);
  }
  weld(shape);
  return partsOfGroups(std::move(shape), solids);
}

}  // namespace

Contents readStl(const Source& source) {
  const std::string_view bytes = source.bytes;
  const bool fitsItsCount =
      bytes.size() >= kStlHeaderBytes &&
      bytes.size() == kStlHeaderBytes + kStlFacetBytes * loadBinary<std::uint32_t>(&bytes[80]);
  return !fitsItsCount && isTextStl(bytes) ? readTextStl(Text(bytes)) : readBinaryStl(bytes);
}

}  // namespace octobb::io
