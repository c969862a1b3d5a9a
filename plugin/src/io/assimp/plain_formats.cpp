// OBJ, STL, PLY and OFF: one list of faces, with no placements and no unit.
#include "io/assimp/import.h"
#include "io/assimp/tidy.h"
#include "io/readers.h"

namespace octobb::io {
namespace {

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
  const std::string name = std::string("part.") + file.format;
  const aiScene& scene = importScene(importer, name.c_str(), file.bytes);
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

}  // namespace

Contents readObj(const Source& source) { return readTidyFile(tidyObj(source.bytes)); }
Contents readStl(const Source& source) { return readTidyFile(tidyStl(source.bytes)); }
Contents readPly(const Source& source) { return readTidyFile(tidyPly(source.bytes)); }
Contents readOff(const Source& source) { return readTidyFile(tidyOff(source.bytes)); }

}  // namespace octobb::io
