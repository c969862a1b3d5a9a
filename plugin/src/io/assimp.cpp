// OBJ, STL, PLY, OFF, glTF, GLB and DAE.
#include "io/readers.h"
#include "io/tidy.h"

#ifdef OCTOBB_HAS_ASSIMP

#include <assimp/BaseImporter.h>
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

// No post-processing: Assimp's triangulation is wrong on concave polygons.
const aiScene& importScene(Assimp::Importer& importer, const std::string& name,
                           std::string_view bytes) {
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

// Adds the faces from `begin` to before `end`, once the mesh's vertices are the shape's last.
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

// Assimp would keep only the last triangle of a PLY strip, so it is told that they are faces.
void addAssimpStrips(const aiMesh& mesh, Shape& shape) {
  constexpr unsigned kRestart = ~0U;
  for (unsigned strip = 0; strip < mesh.mNumFaces; ++strip) {
    const unsigned* corners = mesh.mFaces[strip].mIndices;
    unsigned length = 0;
    for (unsigned i = 0; i < mesh.mFaces[strip].mNumIndices; ++i) {
      length = corners[i] == kRestart ? 0 : length + 1;
      const unsigned odd = length % 2;
      if (length >= 3) addPolygon(shape, {corners[i - 1 - odd], corners[i - 2 + odd], corners[i]});
    }
  }
}

Contents readTidyFile(TidyFile file) {
  if (file.faceCount == 0) return {};
  Assimp::Importer importer;
  const aiScene& scene = importScene(importer, std::string("part.") + file.format, file.bytes);
  std::string().swap(file.bytes);
  if (scene.mNumMeshes != 1 || scene.mMeshes[0]->mNumFaces != file.faceCount) {
    throw Fault("it is inconsistent: not all of its " + std::to_string(file.faceCount) +
                " faces can be read");
  }
  const aiMesh& mesh = *scene.mMeshes[0];
  Shape shape;
  shape.vertices.reserve(mesh.mNumVertices);
  addAssimpVertices(mesh, shape);
  if (file.facesAreStrips) {
    addAssimpStrips(mesh, shape);
  } else if (file.groups.empty()) {
    file.groups.emplace_back();
  }
  std::vector<std::size_t> firstTriangles;
  for (std::size_t i = 0; i < file.groups.size(); ++i) {
    firstTriangles.push_back(shape.triangles.size());
    const std::size_t end =
        i + 1 < file.groups.size() ? file.groups[i + 1].firstFace : file.faceCount;
    addAssimpFaces(mesh, file.groups[i].firstFace, end, shape);
  }
  importer.FreeScene();
  return partsOfGroups(std::move(shape), file.groups, firstTriangles);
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
      for (const unsigned index : meshes) {
        const aiMesh& mesh = *scene_.mMeshes[index];
        if (!mesh.HasPositions()) continue;
        addAssimpVertices(mesh, shape);
        addAssimpFaces(mesh, 0, mesh.mNumFaces, shape);
      }
      weld(shape);
    }
    return entry->second;
  }

  const aiScene& scene_;
  Contents contents_;
  std::map<std::vector<unsigned>, std::size_t> shapes_;
};

}  // namespace

std::vector<char> toUtf8(std::string_view bytes) {
  constexpr std::size_t kShortestText = 8;  // that Assimp takes
  refuseUtf16(bytes);                       // Assimp 5.2 converts it, and then drops the result
  std::vector<char> text(bytes.begin(), bytes.end());
  if (text.size() >= kShortestText) Assimp::BaseImporter::ConvertToUTF8(text);
  return text;
}

Contents readWithAssimp(const Source& source) {
  const std::string extension = lowerCase(source.file.extension().string());
  if (extension == ".obj") return readTidyFile(tidyObj(source.bytes));
  if (extension == ".stl") return readTidyFile(tidyStl(source.bytes));
  if (extension == ".ply") return readTidyFile(tidyPly(source.bytes));
  if (extension == ".off") return readTidyFile(tidyOff(source.bytes));
  const std::vector<char> utf8 = toUtf8(source.bytes);
  const std::string_view bytes(utf8.data(), utf8.size());
  if (extension == ".dae") checkDae(bytes);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  return AssimpWalk(importScene(importer, source.file.string(), bytes)).contents();
}

}  // namespace octobb::io

#else

constexpr char kNeedsAssimp[] =
    "this build cannot read it; install libassimp-dev and build octobb again";

octobb::io::Contents octobb::io::readWithAssimp(const Source& /*source*/) {
  throw Fault(kNeedsAssimp);
}

std::vector<char> octobb::io::toUtf8(std::string_view /*bytes*/) { throw Fault(kNeedsAssimp); }

#endif
