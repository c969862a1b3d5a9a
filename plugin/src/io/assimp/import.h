// What every format that Assimp reads has in common.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <string_view>

#include "io/contents.h"

namespace octobb::io {

/// Reads `bytes` as the file `name`, whose extension tells the format. The scene is the importer's.
/// Throws a Fault if Assimp fails, or leaves faces out.
const aiScene& importScene(Assimp::Importer& importer, const char* name, std::string_view bytes);

void addAssimpVertices(const aiMesh& mesh, Shape& shape);
/// Adds the faces from `begin` to before `end`, once the mesh's vertices are the shape's last.
void addAssimpFaces(const aiMesh& mesh, std::size_t begin, std::size_t end, Shape& shape);

/// Drops a byte order mark. Throws a Fault for UTF-16.
std::vector<char> toUtf8(std::string_view bytes);

}  // namespace octobb::io
