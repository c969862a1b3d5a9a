#include "viewer/export/gltf.h"

#include <strings.h>

#include <nlohmann/json.hpp>

#include "support/output_file.h"
#include "viewer/surface.h"

namespace octobb::viewer {
namespace {

using Json = nlohmann::json;

constexpr int kGltfUnsignedInt = 5125;
constexpr int kGltfFloat = 5126;
constexpr int kGltfLines = 1;
constexpr int kGltfVertexBuffer = 34962;
constexpr int kGltfIndexBuffer = 34963;

std::string base64(const std::string& bytes) {
  constexpr char kDigits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < count; ++k) bits |= std::uint8_t(bytes[i + k]) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k)
      text += k <= count ? kDigits[bits >> (18 - 6 * k) & 63] : '=';
  }
  return text;
}

std::string littleEndian(std::size_t value) {
  if (value > UINT32_MAX) throw std::runtime_error("a GLB file cannot hold over 4 GB");
  return {char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
}

Eigen::Vector3f linearColour(const Colour& colour) { return colour.array().pow(2.2F); }

template <class Vector>
Json toArray(const Vector& vector) {
  return std::vector<double>(vector.data(), vector.data() + vector.size());
}

class GltfWriter {
 public:
  GltfWriter(const Drawing& drawing, const Animation& animation) : surfaces_(drawing) {
    root_["asset"] = {{"version", "2.0"}, {"generator", "octobb"}};
    for (const Surface& surface : surfaces_.distinct) addSurface(surface);
    for (std::size_t i = 0; i < drawing.items.size(); ++i) addItem(drawing.items[i], i);
    addLines(drawing);
    for (const Track& track : animation.tracks) addTrack(track);
    Json top{{"children", topNodes_}};
    // glTF has y up.
    if (drawing.upright) top["rotation"] = {-std::sqrt(0.5), 0, 0, std::sqrt(0.5)};
    root_["scenes"][0]["nodes"][0] = append("nodes", top);
    root_["scene"] = 0;
    root_["buffers"][0]["byteLength"] = buffer_.size();
  }

  std::string text() {
    root_["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64(buffer_);
    return dump();
  }

  std::string binary() const {
    std::string json = dump();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + littleEndian(2) + littleEndian(28 + json.size() + buffer_.size()) +
           littleEndian(json.size()) + "JSON" + json + littleEndian(buffer_.size()) +
           std::string("BIN\0", 4) + buffer_;
  }

 private:
  std::string dump() const { return root_.dump(-1, ' ', false, Json::error_handler_t::replace); }

  std::size_t append(const char* list, const Json& value) {
    root_[list].push_back(value);
    return root_[list].size() - 1;
  }

  std::size_t addView(const void* bytes, std::size_t size, int target) {
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}};
    if (target != 0) view["target"] = target;
    buffer_.append(static_cast<const char*>(bytes), size);
    return append("bufferViews", view);
  }

  // One value in each column.
  std::size_t addFloats(const Eigen::MatrixXf& values, int target = 0) {
    return append("accessors",
                  {{"bufferView", addView(values.data(), values.size() * sizeof(float), target)},
                   {"componentType", kGltfFloat},
                   {"count", values.cols()},
                   {"type", values.rows() == 1 ? "SCALAR" : "VEC" + std::to_string(values.rows())},
                   {"min", toArray(Eigen::VectorXf(values.rowwise().minCoeff()))},
                   {"max", toArray(Eigen::VectorXf(values.rowwise().maxCoeff()))}});
  }

  void addSurface(const Surface& surface) {
    Eigen::Matrix3Xf positions(3, surface.vertices.size());
    Eigen::Matrix3Xf normals(3, surface.vertices.size());
    for (Eigen::Index i = 0; i < positions.cols(); ++i) {
      positions.col(i) = surface.vertices[i].position;
      normals.col(i) = surface.vertices[i].normal;
    }
    const std::size_t count = surface.triangles.size();
    const Json indices{{"bufferView", addView(surface.triangles.data(), count * sizeof(Triangle),
                                              kGltfIndexBuffer)},
                       {"componentType", kGltfUnsignedInt},
                       {"count", 3 * count},
                       {"type", "SCALAR"}};
    primitives_.push_back({{"attributes",
                            {{"POSITION", addFloats(positions, kGltfVertexBuffer)},
                             {"NORMAL", addFloats(normals, kGltfVertexBuffer)}}},
                           {"indices", append("accessors", indices)}});
  }

  std::size_t addMesh(const Item& item, std::size_t surface) {
    const Eigen::Vector3f colour = linearColour(item.colour);
    const Json look{
        {"baseColorFactor", {colour[0], colour[1], colour[2], item.seeThrough ? 0.3 : 1}},
        {"metallicFactor", 0.1},
        {"roughnessFactor", 0.5}};
    const auto [entry, added] = meshes_.try_emplace({surface, look.dump()});
    if (!added) return entry->second;
    Json primitive = primitives_[surface];
    primitive["material"] =
        append("materials", {{"pbrMetallicRoughness", look},
                             {"doubleSided", true},
                             {"alphaMode", item.seeThrough ? "BLEND" : "OPAQUE"}});
    return entry->second = append("meshes", {{"primitives", Json::array({primitive})}});
  }

  // Item i is node i. The mesh hangs from it at the surface's origin.
  void addItem(const Item& item, std::size_t index) {
    const std::size_t count = surfaces_.indexOfItem.size();
    root_["nodes"][index] = {
        {"name", item.name},
        {"translation", toArray(item.pose.position)},
        {"rotation", toArray(Eigen::Quaterniond(item.pose.rotation).normalized().coeffs())},
        {"children", Json::array({count + index})}};
    root_["nodes"][count + index] = {{"mesh", addMesh(item, surfaces_.indexOfItem[index])},
                                     {"translation", toArray(surfaces_.ofItem(index).origin)}};
    topNodes_.push_back(index);
  }

  // A dot becomes a small cross, since viewers draw points one pixel wide.
  void addLines(const Drawing& drawing) {
    std::vector<Line> lines = drawing.lines;
    const Mat3 arms = Mat3::Identity() * drawing.bounds().diagonal().norm() / 50;
    for (const auto& [at, colour] : drawing.dots) {
      for (int k = 0; k < 3; ++k) lines.push_back({at - arms.col(k), at + arms.col(k), colour});
    }
    if (lines.empty()) return;
    Eigen::Matrix3Xf positions(3, 2 * lines.size());
    Eigen::Matrix3Xf colours(3, 2 * lines.size());
    for (Eigen::Index i = 0; i < positions.cols(); ++i) {
      const Line& line = lines[i / 2];
      positions.col(i) = (i % 2 == 0 ? line.from : line.to).cast<float>();
      colours.col(i) = linearColour(line.colour);
    }
    const Json primitive{{"mode", kGltfLines},
                         {"attributes",
                          {{"POSITION", addFloats(positions, kGltfVertexBuffer)},
                           {"COLOR_0", addFloats(colours, kGltfVertexBuffer)}}}};
    const std::size_t mesh = append("meshes", {{"primitives", Json::array({primitive})}});
    topNodes_.push_back(append("nodes", {{"name", "marks"}, {"mesh", mesh}}));
  }

  void addTrack(const Track& track) {
    Eigen::MatrixXf times(1, track.keys.size());
    Eigen::Matrix3Xf positions(3, track.keys.size());
    Eigen::Matrix4Xf rotations(4, track.keys.size());
    Eigen::Index count = 0;
    for (const auto& [time, pose] : track.keys) {
      if (count > 0 && float(time) <= times(count - 1)) --count;  // times must rise
      times(count) = float(time);
      positions.col(count) = pose.position.cast<float>();
      rotations.col(count) = Eigen::Quaterniond(pose.rotation).normalized().coeffs().cast<float>();
      if (count > 0 && rotations.col(count).dot(rotations.col(count - 1)) < 0) {
        rotations.col(count) *= -1;
      }
      ++count;
    }
    if (count == 0) return;
    const std::size_t input = addFloats(times.leftCols(count));
    addChannel(track.item, "translation", input, addFloats(positions.leftCols(count)));
    addChannel(track.item, "rotation", input, addFloats(rotations.leftCols(count)));
  }

  void addChannel(std::size_t node, const char* path, std::size_t input, std::size_t output) {
    Json& animation = root_["animations"][0];
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back({{"input", input}, {"output", output}});
  }

  Surfaces surfaces_;
  Json root_;
  std::string buffer_;
  std::vector<Json> primitives_;
  std::vector<std::size_t> topNodes_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> meshes_;
};

}  // namespace

void requireGltfFile(const std::filesystem::path& file) {
  support::requireExtension(file, {".glb", ".gltf"});
  support::requireWritable(file);
}

void saveGltf(const std::filesystem::path& file, const Drawing& drawing,
              const Animation& animation) {
  GltfWriter writer(drawing, animation);
  const bool asText = strcasecmp(file.extension().c_str(), ".gltf") == 0;
  support::writeFile(file, asText ? writer.text() : writer.binary());
}

}  // namespace octobb::viewer
