// PLY, and OFF, whose body is that of a text PLY. Assimp gets OFF under a PLY header, since its OFF
// reader loses faces of over nine corners, and moves a bad index into range.
#include <algorithm>
#include <functional>

#include "io/assimp/import.h"
#include "io/assimp/tidy.h"
#include "io/text.h"

namespace octobb::io {
namespace {

struct PlyProperty {
  std::string name;
  std::string type;
  std::string countType = {};  // only a list has one

  bool isAxis() const { return countType.empty() && (name == "x" || name == "y" || name == "z"); }
  bool holdsCorners() const {
    return !countType.empty() && (name == "vertex_indices" || name == "vertex_index");
  }
};

struct PlyElement {
  std::string name;
  std::int64_t count;
  std::vector<PlyProperty> properties = {};
  std::string records = {};

  auto countOf(bool (PlyProperty::*test)() const) const {
    return std::count_if(properties.begin(), properties.end(), std::mem_fn(test));
  }
  [[noreturn]] void failTruncated() const {
    throw Fault("it is truncated: its header claims " + std::to_string(count) + " of \"" + name +
                "\", but it holds fewer");
  }
};

std::size_t bytesOfPlyType(const std::string& type) {
  constexpr std::pair<std::string_view, std::size_t> kSizes[] = {
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  for (const auto& [name, bytes] : kSizes) {
    if (type == name) return bytes;
  }
  throw Fault("a property has the unknown type \"" + type + "\"");
}

std::vector<PlyElement> readPlyHeader(Text& text, std::string& format) {
  if (!text.nextLine() || lowerCase(text.word()) != "ply") throw Fault("it is not a PLY file");
  std::vector<PlyElement> elements;
  const auto word = [&] { return lowerCase(text.word()); };
  while (text.nextLine()) {
    const std::string keyword = word();
    if (keyword == "end_header") return elements;
    if (keyword == "format") format = word();
    if (keyword == "element") elements.push_back({word(), text.integer()});
    if (keyword != "property" || elements.empty()) continue;
    PlyProperty& property = elements.back().properties.emplace_back();
    property.type = word();
    if (property.type == "list") {
      property.countType = word();
      property.type = word();
    }
    property.name = word();
  }
  throw Fault("it is truncated: \"end_header\" is missing");
}

// Takes a line for each record, and keeps only its coordinates or corners. OFF does not
// declare the colours that may end a line.
void takeTextRecords(Text& text, PlyElement& element, bool isOff) {
  for (std::int64_t i = 0; i < element.count; ++i) {
    if (!text.nextLine()) element.failTruncated();
    for (const PlyProperty& property : element.properties) {
      const std::int64_t values = property.countType.empty() ? 1 : text.integer();
      if (property.holdsCorners()) element.records += std::to_string(values) + ' ';
      for (std::int64_t k = 0; k < values; ++k) {
        if (property.holdsCorners()) {
          element.records += std::to_string(text.toInteger<std::int32_t>(text.word())) + ' ';
        } else if (property.isAxis()) {
          text.copyCoordinate(element.records);
        } else if (text.word().empty()) {
          text.fail("a number is missing, or the file is truncated");
        }
      }
      if (values < 0) text.fail("a list has a negative size");
    }
    if (!isOff && !text.atLineEnd()) text.fail("it holds more than its header claims");
    element.records += '\n';
  }
  std::vector<PlyProperty> kept;
  for (const PlyProperty& property : element.properties) {
    if (property.isAxis()) kept.push_back({property.name, "double"});
    if (property.holdsCorners()) kept.push_back({property.name, "int", "int"});
  }
  element.properties = kept;
}

void takeBinaryRecords(std::string_view& body, bool bigEndian, PlyElement& element) {
  std::vector<std::pair<std::size_t, std::size_t>> sizes;  // of each count, and each value
  for (PlyProperty& property : element.properties) {
    // A negative count would have Assimp allocate gigabytes.
    if (!property.countType.empty() && property.countType[0] != 'u')
      property.countType.insert(0, "u");
    sizes.emplace_back(property.countType.empty() ? 0 : bytesOfPlyType(property.countType),
                       bytesOfPlyType(property.type));
  }
  std::size_t at = 0;
  for (std::int64_t i = 0; i < element.count && !sizes.empty(); ++i) {
    for (const auto& [countBytes, valueBytes] : sizes) {
      if (at + countBytes > body.size()) element.failTruncated();
      at += countBytes +
            valueBytes * (countBytes == 0 ? 1 : loadCount(body.substr(at, countBytes), bigEndian));
      if (at > body.size()) element.failTruncated();
    }
  }
  element.records = body.substr(0, at);
  body.remove_prefix(at);
}

std::string plyDeclaration(const std::string& name, const PlyElement& element) {
  std::string lines = "element " + name + " " + std::to_string(element.count) + "\n";
  for (const PlyProperty& property : element.properties) {
    lines += property.countType.empty() ? "property " : "property list " + property.countType + " ";
    lines += property.type + " ";
    lines += property.isAxis() || property.holdsCorners() ? property.name + "\n" : "other\n";
  }
  return lines;
}

TidyFile plyOf(const std::string& format, const std::vector<PlyElement>& elements) {
  const PlyElement* vertices = nullptr;
  const PlyElement* faces = nullptr;
  for (const PlyElement& element : elements) {
    if (element.count <= 0) continue;
    if (element.name == "vertex") vertices = &element;
    if (element.name != "face" && element.name != "tristrips") continue;
    if (faces != nullptr) throw Fault("it has two lists of faces; export it with one");
    faces = &element;
  }
  if (vertices == nullptr || faces == nullptr) return {"ply"};
  if (vertices->countOf(&PlyProperty::isAxis) != 3) throw Fault("its vertices lack x, y or z");
  if (faces->countOf(&PlyProperty::holdsCorners) != 1) throw Fault("its faces lack vertex_indices");
  TidyFile file{"ply", "ply\nformat " + format + " 1.0\n", std::size_t(faces->count)};
  file.facesAreStrips = faces->name == "tristrips";
  // Assimp drops the first byte of a binary body if it is a line feed, so a spare one comes first.
  file.bytes += "element edge 1\nproperty uchar red\n" + plyDeclaration("vertex", *vertices) +
                plyDeclaration("face", *faces) + "end_header\n" + (format == "ascii" ? "0\n" : "0");
  file.bytes.append(vertices->records).append(faces->records);
  return file;
}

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

TidyFile tidyTextBody(Text& text, std::vector<PlyElement> elements, bool isOff) {
  for (PlyElement& element : elements) {
    if (!element.properties.empty()) takeTextRecords(text, element, isOff);
  }
  if (text.nextLine()) text.fail("it holds more than its header claims");
  return plyOf("ascii", elements);
}

}  // namespace

TidyFile tidyPly(std::string_view bytes) {
  const std::vector<char> utf8 = toUtf8(bytes);
  Text text(utf8);
  std::string format = "ascii";
  std::vector<PlyElement> elements = readPlyHeader(text, format);
  if (format == "ascii") return tidyTextBody(text, std::move(elements), false);
  if (format != "binary_little_endian" && format != "binary_big_endian") {
    throw Fault("its format is neither ascii, binary_little_endian nor binary_big_endian");
  }
  std::string_view body = text.restOfFile();
  for (PlyElement& element : elements) {
    takeBinaryRecords(body, format == "binary_big_endian", element);
  }
  if (Text(body).nextLine()) throw Fault("it holds more than its header claims");
  return plyOf(format, elements);
}

TidyFile tidyOff(std::string_view bytes) {
  const std::vector<char> utf8 = toUtf8(bytes);
  Text text(utf8);
  text.nextLine();
  skipOffKeyword(text);
  return tidyTextBody(text,
                      {{"vertex", text.integer(), {{"x", ""}, {"y", ""}, {"z", ""}}},
                       {"face", text.integer(), {{"vertex_indices", "int", "int"}}}},
                      true);
}

}  // namespace octobb::io
