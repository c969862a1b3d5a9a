// Mesh and CAD files. Link octobb::io.
#pragma once

#include <octobb/mesh.h>

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace octobb::io {

/// Names the file and the cause.
class Error : public std::runtime_error {
 public:
  Error(const std::filesystem::path& file, const std::string& cause)
      : std::runtime_error(file.string() + ": " + cause) {}
};

struct ReadOptions {
  /// Metres in one unit of a file that declares none. Zero leaves such files as they are written.
  double unit = 0;
  /// In metres: how far the triangles of a STEP part may stray from its true surface. They never
  /// stray by more than 2e-4 of the part's diagonal, and are never asked for less than 1e-6 of it.
  double tessellationError = 0;
  /// Told the work done so far and in all, on any thread but on one at a time.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

struct Part {
  /// Its name in the file or, for a file of one part, the file's name without its extension.
  /// Names that repeat get "#2", "#3" and so on.
  std::string name;
  Mesh mesh;  ///< Instances of one shape share it.
  Pose pose;
  double tessellationError = 0;  ///< Zero unless the file holds curved surfaces.
};

/// What one file holds, in the file's own axes.
struct Model {
  std::filesystem::path file;
  std::vector<Part> parts;
  /// Whether the file or the options gave a unit. If not, lengths are as written.
  bool inMetres = false;
  std::vector<std::string> warnings;
};

/// Reads OBJ, STL, PLY, OFF, glTF, GLB, DAE, 3MF or STEP, by the file's extension. Throws Error.
Model readModel(const std::filesystem::path& file, const ReadOptions& options = {});

/// Reads files on all threads, and gives no two parts one name. Throws the first file's Error.
std::vector<Model> readModels(const std::vector<std::filesystem::path>& files,
                              const ReadOptions& options = {});

/// All parts of a file, where they lie, as one mesh. Throws Error.
Mesh readMesh(const std::filesystem::path& file, const ReadOptions& options = {});

/// Whether the extension is that of a format above, even if this build lacks its library.
bool isModelFile(const std::filesystem::path& file);

}  // namespace octobb::io
