#include <algorithm>
#include <unordered_map>

#include "io/readers.h"
#include "io/shapes.h"
#include "io/text.h"

namespace octobb::io {
namespace {

// The runs of faces that "o" statements, or "g" statements, divide a file into.
class ObjGroups {
 public:
  void begin(std::string_view name, std::size_t firstTriangle, bool mayContinue) {
    if (groups_.back().firstTriangle == firstTriangle) {
      const auto named = keys_.find(groups_.back().name);
      if (named != keys_.end() && named->second + 1 == groups_.size()) keys_.erase(named);
      groups_.pop_back();
    }
    std::size_t key = groups_.size();
    if (mayContinue) key = keys_.emplace(name, key).first->second;
    groups_.push_back({std::string(name), key, firstTriangle});
  }
  const std::vector<Group>& list() const { return groups_; }

 private:
  std::vector<Group> groups_{{"", 0, 0}};
  std::unordered_map<std::string, std::size_t> keys_;
};

// A face may come before its vertices, so the vertices are read first.
std::vector<Vec3> readObjVertices(Text text) {
  std::vector<Vec3> vertices;
  while (text.nextLine()) {
    const std::string_view keyword = text.word();
    if (keyword == "v" || keyword == "V") vertices.push_back(text.point());
  }
  return vertices;
}

void readObjFace(Text& text, std::int64_t verticesSoFar, std::int64_t vertexCount,
                 std::vector<std::uint32_t>& corners) {
  corners.clear();
  for (std::string_view word = text.word(); !word.empty(); word = text.word()) {
    const std::int64_t written = text.toInteger(word.substr(0, word.find('/')));
    const std::int64_t index = written < 0 ? verticesSoFar + written : written - 1;
    if (index < 0 || index >= vertexCount) {
      text.fail("a face uses vertex " + std::to_string(written) + ", but they run from 1 to " +
                std::to_string(vertexCount));
    }
    corners.push_back(std::uint32_t(index));
  }
  if (corners.size() < 3 && Text(text).restOfFile().empty()) {
    text.fail("the file is truncated: its last face has under three corners");
  }
}

}  // namespace

Contents readObj(const Source& source) {
  Text text(source.bytes);
  Shape shape;
  shape.vertices = readObjVertices(text);
  ObjGroups objects;
  ObjGroups groups;
  std::int64_t verticesSoFar = 0;
  std::vector<std::uint32_t> corners;
  while (text.nextLine()) {
    const std::string_view keyword = text.word();
    const char letter = keyword.size() == 1 ? lowerCase(keyword)[0] : ' ';
    if (letter == 'v') ++verticesSoFar;
    if (letter == 'o') objects.begin(text.restOfLine(), shape.triangles.size(), false);
    if (letter == 'g') groups.begin(text.restOfLine(), shape.triangles.size(), true);
    if (letter == 'f') {
      readObjFace(text, verticesSoFar, std::int64_t(shape.vertices.size()), corners);
      addPolygon(shape, corners);
    }
    if (keyword == "surf") text.fail("it has free-form surfaces; export it as polygons");
  }
  return partsOfGroups(std::move(shape), (objects.list().size() > 1 ? objects : groups).list());
}

}  // namespace octobb::io
