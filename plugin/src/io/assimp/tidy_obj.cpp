#include <unordered_map>

#include "io/assimp/import.h"
#include "io/assimp/tidy.h"
#include "io/text.h"

namespace octobb::io {
namespace {

// A face may come before its vertices, so the highest index is judged at the end.
struct ObjIndices {
  std::int64_t vertexCount = 0;
  std::int64_t highest = 0;
  Text highestAt;

  [[noreturn]] void fail(const Text& text, std::int64_t index) const {
    text.fail("a face uses vertex " + std::to_string(index) + ", but they run from 1 to " +
              std::to_string(vertexCount));
  }
};

void copyObjFace(Text& text, ObjIndices& indices, TidyFile& file) {
  const std::size_t start = file.bytes.size();
  int corners = 0;
  file.bytes += 'f';
  for (std::string_view word = text.word(); !word.empty(); word = text.word(), ++corners) {
    const std::int64_t index = text.toInteger(word.substr(0, word.find('/')));
    if (index == 0 || index < -indices.vertexCount) indices.fail(text, index);
    if (index > indices.highest) indices = {indices.vertexCount, index, text};
    file.bytes.append(1, ' ').append(std::to_string(index));
  }
  file.bytes += '\n';
  if (corners >= 3) {
    ++file.faceCount;
    return;
  }
  file.bytes.resize(start);
  if (Text(text).restOfFile().empty()) {
    text.fail("the file is truncated: its last face has under three corners");
  }
}

// An "o" statement begins a part, and a "g" statement may also continue one.
void beginObjGroup(std::vector<Group>& groups, std::string_view name, std::size_t firstFace) {
  if (groups.back().firstFace == firstFace) groups.pop_back();
  groups.push_back({std::string(name), groups.size(), firstFace});
}

}  // namespace

TidyFile tidyObj(std::string_view bytes) {
  const std::vector<char> utf8 = toUtf8(bytes);
  Text text(utf8);
  TidyFile file{"obj"};
  ObjIndices indices{0, 0, text};
  std::vector<Group> objects(1);
  std::vector<Group> groups(1);
  while (text.nextLine()) {
    const std::string keyword = lowerCase(text.word());
    const char letter = keyword.size() == 1 ? keyword[0] : ' ';
    if (letter == 'v') {
      text.copyPoint(file.bytes += "v ");
      ++indices.vertexCount;
    }
    if (letter == 'f') copyObjFace(text, indices, file);
    if (letter == 'o') beginObjGroup(objects, text.restOfLine(), file.faceCount);
    if (letter == 'g') beginObjGroup(groups, text.restOfLine(), file.faceCount);
    if (keyword == "surf") text.fail("it has free-form surfaces; export it as polygons");
  }
  if (indices.highest > indices.vertexCount) indices.fail(indices.highestAt, indices.highest);
  std::unordered_map<std::string, std::size_t> keys;
  for (Group& group : groups) group.key = keys.emplace(group.name, group.key).first->second;
  file.groups = std::move(objects.size() > 1 ? objects : groups);
  return file;
}

}  // namespace octobb::io
