#include "io/assimp/import.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>

#include <assimp/DefaultLogger.hpp>
#include <charconv>
#include <filesystem>
#include <mutex>

#include "io/shapes.h"
#include "io/text.h"

namespace octobb::io {
namespace {

// glTF names a buffer "my%20part.bin", which Assimp 5.2 takes literally.
std::string decodedUri(std::string uri) {
  for (auto at = uri.find('%'); at != std::string::npos && at + 2 < uri.size();
       at = uri.find('%', at + 1)) {
    unsigned char code = 0;
    const char* end = uri.data() + at + 3;
    if (std::from_chars(end - 2, end, code, 16).ptr == end) uri.replace(at, 3, 1, char(code));
  }
  return uri;
}

// Serves the file from memory, and its buffers from the disk.
class AssimpFiles : public Assimp::DefaultIOSystem {
 public:
  AssimpFiles(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

  bool Exists(const char* file) const override {
    return name_ == file || DefaultIOSystem::Exists(file);
  }

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (name_ == file) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                        bytes_.size());
    }
    std::error_code ignored;
    for (const std::string& path : {std::string(file), decodedUri(file)}) {
      if (std::filesystem::is_regular_file(path, ignored))
        return DefaultIOSystem::Open(path.c_str(), mode);
    }
    return nullptr;
  }

 private:
  std::string name_;
  std::string_view bytes_;
};

// Assimp drops faces that it cannot read, and tells only its log.
class AssimpLossLog : public Assimp::NullLogger {
 public:
  static inline thread_local std::string loss;

  // A program that keeps a log of its own hears of the loss there.
  static void start() {
    static std::once_flag once;
    std::call_once(once, [] {
      static AssimpLossLog* const log = new AssimpLossLog;
      if (Assimp::DefaultLogger::isNullLogger()) Assimp::DefaultLogger::set(log);
    });
    loss.clear();
  }

  void OnError(const char* message) override { OnWarn(message); }
  void OnWarn(const char* message) override {
    const std::string_view text = message;
    for (const char* sign : {"dropped", "Expected different index count", "Unable to find geometry",
                             "Unable to resolve reference to instanced node"}) {
      if (text.find(sign) != std::string_view::npos &&
          text.find("LINES") == std::string_view::npos) {
        loss = text;
      }
    }
  }
};

}  // namespace

// No post-processing: Assimp's triangulation is wrong on concave polygons.
const aiScene& importScene(Assimp::Importer& importer, const char* name, std::string_view bytes) {
  AssimpLossLog::start();
  importer.SetIOHandler(new AssimpFiles(name, bytes));
  const aiScene* scene = importer.ReadFile(name, 0);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    if (importer.GetErrorString() == std::string(std::bad_alloc().what())) throw std::bad_alloc();
    throw Fault(std::string("it is truncated or broken: ") + importer.GetErrorString());
  }
  if (!AssimpLossLog::loss.empty()) throw Fault("it is inconsistent: " + AssimpLossLog::loss);
  return *scene;
}

void addAssimpVertices(const aiMesh& mesh, Shape& shape) {
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    shape.vertices.emplace_back(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z);
    if (!shape.vertices.back().allFinite()) throw Fault("a vertex is NaN or infinite");
  }
}

void addAssimpFaces(const aiMesh& mesh, std::size_t begin, std::size_t end, Shape& shape) {
  const auto first = std::uint32_t(shape.vertices.size() - mesh.mNumVertices);
  std::vector<std::uint32_t> corners;
  for (std::size_t i = begin; i < end; ++i) {
    const aiFace& face = mesh.mFaces[i];
    corners.assign(face.mIndices, face.mIndices + face.mNumIndices);
    for (std::uint32_t& corner : corners) corner += first;
    addPolygon(shape, corners);
  }
}

std::vector<char> toUtf8(std::string_view bytes) {
  constexpr std::size_t kShortestText = 8;  // that Assimp takes
  refuseUtf16(bytes);                       // Assimp 5.2 converts it, and then drops the result
  std::vector<char> text(bytes.begin(), bytes.end());
  if (text.size() >= kShortestText) Assimp::BaseImporter::ConvertToUTF8(text);
  return text;
}

}  // namespace octobb::io
