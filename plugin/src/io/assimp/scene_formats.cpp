// glTF, GLB and DAE: trees of nodes that place meshes.
#include <assimp/config.h>

#include <map>

#include "io/assimp/dae_checks.h"
#include "io/assimp/import.h"
#include "io/readers.h"
#include "io/shapes.h"

namespace octobb::io {
namespace {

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

Contents readGltf(const Source& source) {
  const std::vector<char> utf8 = toUtf8(source.bytes);
  Assimp::Importer importer;
  return AssimpWalk(importScene(importer, source.file.c_str(), {utf8.data(), utf8.size()}))
      .contents();
}

Contents readDae(const Source& source) {
  const std::vector<char> utf8 = toUtf8(source.bytes);
  const std::string_view xml(utf8.data(), utf8.size());
  checkDae(xml);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  return AssimpWalk(importScene(importer, source.file.c_str(), xml)).contents();
}

}  // namespace octobb::io
