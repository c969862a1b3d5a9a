#include <algorithm>
#include <cmath>

#include "io/binary.h"
#include "io/readers.h"
#include "io/shapes.h"
#include "io/text.h"

namespace octobb::io {
namespace {

struct PlyType {
  std::string_view name, sizedName;
  std::size_t bytes;
  double (*load)(const char* bytes, bool bigEndian);
};

template <class Value>
constexpr PlyType plyType(std::string_view name, std::string_view sizedName) {
  return {name, sizedName, sizeof(Value),
          [](const char* bytes, bool big) { return double(loadBinary<Value>(bytes, big)); }};
}

constexpr PlyType kPlyTypes[] = {
    plyType<std::int8_t>("char", "int8"),    plyType<std::uint8_t>("uchar", "uint8"),
    plyType<std::int16_t>("short", "int16"), plyType<std::uint16_t>("ushort", "uint16"),
    plyType<std::int32_t>("int", "int32"),   plyType<std::uint32_t>("uint", "uint32"),
    plyType<float>("float", "float32"),      plyType<double>("double", "float64")};

struct PlyProperty {
  const PlyType* countType = nullptr;  // only a list has one
  const PlyType* type = nullptr;
  int axis = -1;  // of a coordinate
  bool holdsCorners = false;
};

struct PlyElement {
  std::string name;
  std::int64_t count;
  std::vector<PlyProperty> properties;
};

const PlyType* findPlyType(const Text& text, const std::string& name) {
  for (const PlyType& type : kPlyTypes) {
    if (name == type.name || name == type.sizedName) return &type;
  }
  text.fail("a property has an unknown type");
}

PlyProperty readPlyProperty(Text& text) {
  PlyProperty property;
  std::string type = lowerCase(text.word());
  if (type == "list") {
    property.countType = findPlyType(text, lowerCase(text.word()));
    type = lowerCase(text.word());
  }
  property.type = findPlyType(text, type);
  const std::string name = lowerCase(text.word());
  if (name == "x" || name == "y" || name == "z") property.axis = name[0] - 'x';
  property.holdsCorners = name == "vertex_indices" || name == "vertex_index";
  return property;
}

class PlyReader {
 public:
  explicit PlyReader(std::string_view bytes) : text_(bytes) {}

  Shape read() {
    for (const PlyElement& element : readHeader()) readElement(element);
    const bool more = binary_ ? Text(body_).nextLine() : !text_.atLineEnd() || text_.nextLine();
    if (more) throw Fault("it holds more than its header claims");
    // Faces may come before vertices, so they wait until now.
    std::vector<std::uint32_t> face;
    auto next = corners_.begin();
    for (const std::uint32_t size : faceSizes_) {
      face.assign(next, next + size);
      addPolygon(shape_, face);
      next += size;
    }
    return std::move(shape_);
  }

 private:
  std::vector<PlyElement> readHeader() {
    if (!text_.nextLine() || lowerCase(text_.word()) != "ply") throw Fault("it is not a PLY file");
    std::vector<PlyElement> elements;
    while (text_.nextLine()) {
      const std::string keyword = lowerCase(text_.word());
      if (keyword == "format") {
        const std::string format = lowerCase(text_.word());
        binary_ = format != "ascii";
        bigEndian_ = format == "binary_big_endian";
      } else if (keyword == "element") {
        elements.push_back({lowerCase(text_.word()), text_.integer(), {}});
      } else if (keyword == "property" && !elements.empty()) {
        elements.back().properties.push_back(readPlyProperty(text_));
      } else if (keyword == "end_header") {
        body_ = Text(text_).restOfFile();
        return elements;
      }
    }
    throw Fault("it is truncated: \"end_header\" is missing");
  }

  void readElement(const PlyElement& element) {
    if (element.properties.empty()) return;
    element_ = &element;
    if (element.count < 0 || std::size_t(element.count) > body_.size()) failTruncated();
    const bool isVertex = element.name == "vertex";
    for (std::int64_t i = 0; i < element.count; ++i) {
      Vec3 point = Vec3::Constant(NAN);
      for (const PlyProperty& property : element.properties) {
        if (property.countType != nullptr) {
          readList(property);
        } else if (const double value = next(*property.type); property.axis >= 0) {
          point[property.axis] = value;
        }
      }
      if (!isVertex) continue;
      if (!point.allFinite()) {
        throw Fault("vertex " + std::to_string(i) + " is NaN or infinite, or lacks x, y or z");
      }
      shape_.vertices.push_back(point);
    }
  }

  void readList(const PlyProperty& property) {
    const std::uint32_t size = toIndex(next(*property.countType));
    list_.clear();
    for (std::uint32_t i = 0; i < size; ++i) list_.push_back(next(*property.type));
    if (!property.holdsCorners) return;
    if (element_->name == "tristrips") addStrips();
    if (element_->name != "face") return;
    for (const double corner : list_) corners_.push_back(toIndex(corner));
    faceSizes_.push_back(size);
  }

  // An index of -1 starts a new strip.
  void addStrips() {
    std::size_t length = 0;
    for (std::size_t i = 0; i < list_.size(); ++i) {
      length = list_[i] == -1 ? 0 : length + 1;
      if (length < 3) continue;
      const std::size_t odd = length % 2;
      for (const std::size_t k : {i - 1 - odd, i - 2 + odd, i})
        corners_.push_back(toIndex(list_[k]));
      faceSizes_.push_back(3);
    }
  }

  static std::uint32_t toIndex(double value) {
    if (value >= 0 && value <= UINT32_MAX && value == std::floor(value))
      return std::uint32_t(value);
    throw Fault("a face has a negative or fractional index or size");
  }

  double next(const PlyType& type) {
    if (!binary_) {
      if (text_.atLineEnd() && !text_.nextLine()) failTruncated();
      return text_.number();
    }
    if (body_.size() < type.bytes) failTruncated();
    const double value = type.load(body_.data(), bigEndian_);
    body_.remove_prefix(type.bytes);
    return value;
  }

  [[noreturn]] void failTruncated() const {
    throw Fault("it is truncated: its header claims " + std::to_string(element_->count) + " of \"" +
                element_->name + "\", but it holds fewer");
  }

  Text text_;
  std::string_view body_;
  bool binary_ = false;
  bool bigEndian_ = false;
  const PlyElement* element_ = nullptr;
  std::vector<double> list_;
  std::vector<std::uint32_t> corners_, faceSizes_;
  Shape shape_;
};

}  // namespace

Contents readPly(const Source& source) { return singlePart(PlyReader(source.bytes).read()); }

}  // namespace octobb::io
