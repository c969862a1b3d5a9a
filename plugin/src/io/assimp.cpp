// glTF, GLB and DAE.
#include "io/readers.h"

#ifdef OCTOBB_HAS_ASSIMP

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <charconv>
#include <map>
#include <mutex>

#include "io/dae_checks.h"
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

// Serves the file from memory, without its byte order mark, and its buffers from the disk.
class AssimpFiles : public Assimp::DefaultIOSystem {
 public:
  explicit AssimpFiles(const Source& source)
      : name_(source.file.string()), bytes_(withoutByteOrderMark(source.bytes)) {}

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

void addAssimpMesh(const aiMesh& mesh, Shape& shape) {
  const auto first = std::uint32_t(shape.vertices.size());
  if (!mesh.HasPositions()) return;
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    shape.vertices.emplace_back(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z);
  }
  std::vector<std::uint32_t> corners;
  for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
    const aiFace& face = mesh.mFaces[i];
    corners.assign(face.mIndices, face.mIndices + face.mNumIndices);
    for (std::uint32_t& corner : corners) corner += first;
    addPolygon(shape, corners);
  }
}

class AssimpWalk {
 public:
  explicit AssimpWalk(const aiScene& scene) : scene_(scene) {}

  Contents contents() && {
    contents_.unit = 1;  // glTF is in metres, and Assimp scales DAE to them
    visit(*scene_.mRootNode, Eigen::Affine3d::Identity(), "", 0);
    return std::move(contents_);
  }

 private:
  void visit(const aiNode& node, const Eigen::Affine3d& outer, std::string name, int depth) {
    contents_.countNode(depth);
    Eigen::Affine3d transform = Eigen::Affine3d::Identity();
    for (int i = 0; i < 12; ++i) transform(i / 4, i % 4) = node.mTransformation[i / 4][i % 4];
    transform = outer * transform;
    // Assimp makes up names such as "nodes[3]" and "$ColladaAutoName$_3".
    const std::string own = node.mName.C_Str();
    if (!own.empty() && own[0] != '$' && own.rfind("nodes[", 0) != 0) name = own;
    if (node.mNumMeshes > 0) contents_.instances.push_back({name, shapeOf(node), transform});
    for (unsigned i = 0; i < node.mNumChildren; ++i) {
      visit(*node.mChildren[i], transform, name, depth + 1);
    }
  }

  // Assimp cuts a part into a mesh for each material.
  std::size_t shapeOf(const aiNode& node) {
    const std::vector<unsigned> meshes(node.mMeshes, node.mMeshes + node.mNumMeshes);
    const auto [entry, added] = shapes_.emplace(meshes, contents_.shapes.size());
    if (added) {
      Shape& shape = contents_.shapes.emplace_back();
      for (const unsigned mesh : meshes) addAssimpMesh(*scene_.mMeshes[mesh], shape);
      weld(shape);
    }
    return entry->second;
  }

  const aiScene& scene_;
  Contents contents_;
  std::map<std::vector<unsigned>, std::size_t> shapes_;
};

}  // namespace

Contents readWithAssimp(const Source& source) {
  if (lowerCase(source.file.extension().string()) == ".dae")
    checkDae(withoutByteOrderMark(source.bytes));
  AssimpLossLog::start();
  Assimp::Importer importer;
  importer.SetIOHandler(new AssimpFiles(source));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // No post-processing: Assimp's triangulation is wrong on concave polygons.
  const aiScene* scene = importer.ReadFile(source.file.string(), 0);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    if (importer.GetErrorString() == std::string(std::bad_alloc().what())) throw std::bad_alloc();
    throw Fault(std::string("it is truncated or broken: ") + importer.GetErrorString());
  }
  if (!AssimpLossLog::loss.empty()) throw Fault("it is inconsistent: " + AssimpLossLog::loss);
  return AssimpWalk(*scene).contents();
}

}  // namespace octobb::io

#else

octobb::io::Contents octobb::io::readWithAssimp(const Source& /*source*/) {
  throw Fault("this build cannot read glTF or DAE; install libassimp-dev and build octobb again");
}

#endif
