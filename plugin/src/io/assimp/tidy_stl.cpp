#include <utility>

#include "io/assimp/import.h"
#include "io/assimp/tidy.h"
#include "io/text.h"

namespace octobb::io {
namespace {

constexpr std::size_t kStlTitleBytes = 80;
constexpr std::size_t kStlHeaderBytes = 84;
constexpr std::size_t kStlFacetBytes = 50;

std::size_t claimedFacets(std::string_view bytes) {
  if (bytes.size() < kStlHeaderBytes) throw Fault("it is truncated, or not STL");
  return loadCount(bytes.substr(kStlTitleBytes, 4), false);
}

TidyFile tidyBinaryStl(std::string_view bytes) {
  const std::size_t claimed = claimedFacets(bytes);
  const std::size_t held = (bytes.size() - kStlHeaderBytes) / kStlFacetBytes;
  if (claimed != held) {
    throw Fault(std::string(claimed > held ? "it is truncated, or not STL" : "it is inconsistent") +
                ": its header claims " + std::to_string(claimed) +
                " triangles, but it has room for " + std::to_string(held));
  }
  // Assimp would act on a byte order mark in the title.
  std::string tidy(bytes.substr(0, kStlHeaderBytes + kStlFacetBytes * held));
  tidy.replace(0, kStlTitleBytes, kStlTitleBytes, ' ');
  return {"stl", std::move(tidy), held};
}

// Copies up to "endsolid". Normals are left out, since exporters write "-1.#IND" and the like.
void copyStlSolid(Text& text, TidyFile& file) {
  int corners = 0;
  do {
    while (!text.atLineEnd()) {
      std::string keyword = lowerCase(text.word());
      if (keyword == "end") keyword += lowerCase(text.word());
      if (keyword == "vertex") {
        if (corners++ == 0) file.bytes += "facet normal 0 0 0\n";
        text.copyPoint(file.bytes += "vertex ");
      } else if (keyword == "endloop") {
        if (std::exchange(corners, 0) != 3) text.fail("a facet must have three vertices");
        ++file.faceCount;
      } else if (keyword.rfind("endsolid", 0) == 0) {
        if (corners != 0) text.fail("a facet has no \"endloop\"");
        return;
      }
    }
  } while (text.nextLine());
  throw Fault("it is truncated: \"endsolid\" is missing");
}

bool beginsStlSolid(Text& text) { return lowerCase(text.word().substr(0, 5)) == "solid"; }

}  // namespace

TidyFile tidyStl(std::string_view bytes) {
  if (bytes.size() >= kStlHeaderBytes &&
      bytes.size() == kStlHeaderBytes + kStlFacetBytes * claimedFacets(bytes)) {
    return tidyBinaryStl(bytes);
  }
  const std::vector<char> utf8 = toUtf8(bytes);
  Text text(utf8);
  // Binary files often begin with "solid" too. But their count or first facet holds a zero byte.
  const std::string_view start = bytes.substr(0, kStlHeaderBytes + kStlFacetBytes);
  if (start.find('\0', kStlTitleBytes) != std::string_view::npos || !text.nextLine() ||
      !beginsStlSolid(text)) {
    return tidyBinaryStl(bytes);
  }
  TidyFile file{"stl", "solid\n"};
  while (true) {
    file.groups.push_back({std::string(text.restOfLine()), file.groups.size(), file.faceCount});
    copyStlSolid(text, file);
    if (!text.nextLine()) break;
    if (!beginsStlSolid(text)) text.fail("\"solid\" should come here");
  }
  file.bytes += "endsolid\n";
  return file;
}

}  // namespace octobb::io
