#include "io/readers.h"
#include "io/shapes.h"
#include "io/text.h"

namespace octobb::io {
namespace {

// Passes the keyword, which may be missing, or have the counts on its own line.
void skipOffKeyword(Text& text) {
  Text ahead = text;
  const std::string keyword = lowerCase(ahead.word());
  const std::size_t at = keyword.find("off");
  if (at == std::string::npos) return;
  if (keyword.find_first_not_of("stcn") != at || at + 3 != keyword.size()) {
    text.fail("only OFF in three dimensions is read, with a space or line break after \"OFF\"");
  }
  text = ahead;
  if (text.atLineEnd()) text.nextLine();
}

void nextOffLine(Text& text, std::int64_t read, std::int64_t claimed, const std::string& what) {
  if (text.nextLine()) return;
  throw Fault("it is truncated: its header claims " + std::to_string(claimed) + " " + what +
              ", but it holds " + std::to_string(read));
}

}  // namespace

Contents readOff(const Source& source) {
  Text text(source.bytes);
  text.nextLine();
  skipOffKeyword(text);
  const std::int64_t vertexCount = text.integer();
  const std::int64_t faceCount = text.integer();
  Shape shape;
  for (std::int64_t i = 0; i < vertexCount; ++i) {
    nextOffLine(text, i, vertexCount, "vertices");
    shape.vertices.push_back(text.point());
  }
  std::vector<std::uint32_t> corners;
  for (std::int64_t i = 0; i < faceCount; ++i) {
    nextOffLine(text, i, faceCount, "faces");
    corners.clear();
    for (std::int64_t left = text.integer(); left > 0; --left) {
      const std::int64_t index = text.integer();
      if (index < 0 || index >= vertexCount)
        text.fail("there is no vertex " + std::to_string(index));
      corners.push_back(std::uint32_t(index));
    }
    addPolygon(shape, corners);
  }
  if (text.nextLine()) text.fail("it holds more than its header claims");
  return singlePart(std::move(shape));
}

}  // namespace octobb::io
