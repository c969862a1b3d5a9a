#include <octobb/io.h>
#include <octobb/parallel.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <limits>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "io/placement.h"
#include "io/readers.h"
#include "io/text.h"

namespace octobb::io {
namespace {

namespace fs = std::filesystem;
using Reader = Contents (*)(const Source&);

// Room for 80 million triangles of binary STL. Assimp holds a file's size in 32 bits.
constexpr std::uintmax_t kMaxFileBytes = 4'000'000'000;
// Rounding to floats is pointed out where it is over this share of a part's size.
constexpr double kNotableRounding = 1e-4;

Reader readerFor(const fs::path& file) {
  constexpr std::pair<std::string_view, Reader> kReaders[] = {
      {".obj", readObj},   {".stl", readStl},  {".ply", readPly}, {".off", readOff},
      {".gltf", readGltf}, {".glb", readGltf}, {".dae", readDae}, {".3mf", read3mf},
      {".step", readStep}, {".stp", readStep}};
  const std::string extension = lowerCase(file.extension().string());
  for (const auto& [known, reader] : kReaders) {
    if (extension == known) return reader;
  }
  return nullptr;
}

// Runs `work`, and names the file in whatever it throws.
template <class Work>
auto blaming(const fs::path& file, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error(file, "there is not enough memory for what it holds, or claims to");
  } catch (const std::exception& fault) {
    throw Error(file, fault.what());
  }
}

void warnOfRounding(Contents& contents) {
  std::vector<Eigen::AlignedBox3d> boxes(contents.shapes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3& vertex : contents.shapes[i].vertices) boxes[i].extend(vertex);
  }
  for (const auto& [name, shape, transform] : contents.instances) {
    const double reach = std::max(boxes[shape].center().norm(), transform.translation().norm());
    const double rounding = std::numeric_limits<float>::epsilon() * reach;
    if (rounding <= kNotableRounding * boxes[shape].diagonal().norm()) continue;
    char share[16];
    std::snprintf(share, sizeof share, "%.2g", 100 * rounding / boxes[shape].diagonal().norm());
    const bool named = contents.instances.size() > 1 && !name.empty();
    contents.warnings.push_back((named ? '"' + name + '"' : "it") +
                                " lies so far from the origin that its coordinates, which are read "
                                "as floats, may be off by " +
                                share + "% of its size; export it nearer the origin");
    return;
  }
}

Contents readContents(const fs::path& file, const ReadOptions& options) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw Fault(error.message());
  const Reader reader = readerFor(file);
  if (reader == nullptr) {
    throw Fault("its extension is none of obj, stl, ply, off, gltf, glb, dae, 3mf, step and stp");
  }
  if (size == 0) throw Fault("it is empty");
  if (size > kMaxFileBytes) throw Fault("it is over the limit of 4 GB");
  const std::unique_ptr<char[]> bytes(new char[size]);
  if (!std::ifstream(file, std::ios::binary).read(bytes.get(), std::streamsize(size))) {
    throw Fault(std::strerror(errno));
  }
  Contents contents = reader({file, {bytes.get(), size}, options});
  if (contents.unit == 0) contents.unit = options.unit;
  makeRigid(contents, contents.unit == 0 ? 1 : contents.unit);
  if (contents.instances.empty()) throw Fault("it holds no triangles");
  if (reader != readStep) warnOfRounding(contents);
  return contents;
}

// Reading is the first half of the work, and building trees the second.
class ReadProgress {
 public:
  explicit ReadProgress(const ReadOptions& options) : report_(options.progress) {}
  void add(std::size_t amount, std::size_t ofHalf) {
    constexpr double kHalf = 500;
    if (!report_) return;
    const std::lock_guard lock(mutex_);
    done_ += kHalf * double(amount) / double(ofHalf);
    report_(std::size_t(std::lround(done_)), std::size_t(2 * kHalf));
  }

 private:
  const std::function<void(std::size_t, std::size_t)>& report_;
  std::mutex mutex_;
  double done_ = 0;
};

using FileMeshes = std::vector<std::optional<Mesh>>;

// A mesh that is much of the work gets all threads to itself; the others get one each.
std::vector<FileMeshes> buildMeshes(const std::vector<fs::path>& files,
                                    std::vector<Contents>& contents, ReadProgress& progress) {
  std::size_t total = 0;
  for (const Contents& file : contents) {
    for (const Shape& shape : file.shapes) total += shape.triangles.size();
  }
  std::vector<FileMeshes> meshes(files.size());
  const auto build = [&](std::size_t file, std::size_t index) {
    Shape& shape = contents[file].shapes[index];
    meshes[file][index] = blaming(
        files[file], [&] { return Mesh(std::move(shape.vertices), std::move(shape.triangles)); });
    progress.add(meshes[file][index]->triangles().size(), total);
  };
  std::vector<std::pair<std::size_t, std::size_t>> small;
  for (std::size_t file = 0; file < files.size(); ++file) {
    meshes[file].resize(contents[file].shapes.size());
    for (std::size_t i = 0; i < meshes[file].size(); ++i) {
      if (contents[file].shapes[i].triangles.size() * threadCount() > total) {
        build(file, i);
      } else {
        small.emplace_back(file, i);
      }
    }
  }
  parallelFor(small.size(), [&](std::size_t i) { build(small[i].first, small[i].second); });
  return meshes;
}

Model toModel(const fs::path& file, const Contents& contents, const FileMeshes& meshes) {
  Model model{file, {}, contents.unit != 0, contents.warnings};
  for (const auto& [name, shape, transform] : contents.instances) {
    const bool named = contents.instances.size() > 1 && !name.empty();
    model.parts.push_back({named ? name : file.stem().string(), meshes[shape].value(),
                           Pose{transform.linear(), transform.translation()},
                           contents.shapes[shape].tessellationError});
  }
  return model;
}

void makeNamesUnique(std::vector<Model>& models) {
  std::unordered_map<std::string, int> uses;
  for (const Model& model : models) {
    for (const Part& part : model.parts) uses[part.name] = 0;
  }
  for (Model& model : models) {
    for (Part& part : model.parts) {
      int& count = uses[part.name];
      if (++count == 1) continue;
      while (uses.count(part.name + "#" + std::to_string(count)) != 0) ++count;
      part.name += "#" + std::to_string(count);
    }
  }
}

}  // namespace

std::vector<Model> readModels(const std::vector<fs::path>& files, const ReadOptions& options) {
  for (const double length : {options.unit, options.tessellationError}) {
    if (!(length >= 0) || std::isinf(length)) {
      throw std::invalid_argument("the unit or tessellation error is negative or not finite");
    }
  }
  ReadProgress progress(options);
  std::vector<Contents> contents(files.size());
  parallelFor(files.size(), [&](std::size_t i) {
    contents[i] = blaming(files[i], [&] { return readContents(files[i], options); });
    progress.add(1, files.size());
  });
  const std::vector<FileMeshes> meshes = buildMeshes(files, contents, progress);
  std::vector<Model> models;
  models.reserve(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    models.push_back(toModel(files[i], contents[i], meshes[i]));
  }
  makeNamesUnique(models);
  return models;
}

Model readModel(const fs::path& file, const ReadOptions& options) {
  return std::move(readModels({file}, options)[0]);
}

Mesh readMesh(const fs::path& file, const ReadOptions& options) {
  const std::vector<Part> parts = readModel(file, options).parts;
  const Pose& first = parts[0].pose;
  if (parts.size() == 1 && first.rotation.isIdentity(0) && first.position.isZero(0)) {
    return parts[0].mesh;
  }
  return blaming(file, [&] {
    Shape all;
    for (const Part& part : parts) {
      const auto offset = std::uint32_t(all.vertices.size());
      for (const Vec3& vertex : part.mesh.vertices()) all.vertices.push_back(part.pose * vertex);
      for (const auto& [a, b, c] : part.mesh.triangles()) {
        all.triangles.push_back({offset + a, offset + b, offset + c});
      }
    }
    return Mesh(std::move(all.vertices), std::move(all.triangles));
  });
}

bool isModelFile(const fs::path& file) { return readerFor(file) != nullptr; }

}  // namespace octobb::io
