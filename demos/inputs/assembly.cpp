#include "inputs/assembly.h"

#include <algorithm>
#include <cstdio>

#include "support/terminal.h"

namespace octobb::inputs {
namespace {

namespace fs = std::filesystem;

// Both parts of a pair stray, so a gap is then right to a tenth of the length asked about.
constexpr double kTessellationShare = 0.05;
// Metres. Few models lie outside these sizes, but millimetres taken for metres often do.
constexpr double kLargestLikely = 150;
constexpr double kSmallestLikely = 5e-4;
// A jump in size between files that suggests metres beside millimetres.
constexpr double kUnlikelyRatio = 200;
// Metres. A clearance this large was more likely meant in the millimetres that tables show.
constexpr double kLeastDoubtfulGap = 0.05;
constexpr std::size_t kNamesListed = 12;

std::vector<fs::path> listFiles(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      files.emplace_back(path);
      continue;
    }
    const std::size_t first = files.size();
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      const fs::path& file = entry.path();
      const bool hidden = file.filename().string()[0] == '.';
      if (!hidden && io::isModelFile(file)) files.push_back(file);
    }
    if (files.size() == first) throw io::Error(path, "the folder holds no mesh or CAD file");
    std::sort(files.begin() + std::ptrdiff_t(first), files.end());
  }
  return files;
}

double modelSize(const io::Model& model) {
  Box box;
  for (const io::Part& part : model.parts) box.extend(viewer::placedBounds(part.mesh, part.pose));
  return box.sizes().maxCoeff();
}

std::vector<std::string> unitWarnings(const std::vector<io::Model>& models) {
  std::vector<std::string> warnings;
  const io::Model* with = nullptr;
  const io::Model* without = nullptr;
  std::vector<std::pair<double, std::string>> sizes;
  for (const io::Model& model : models) {
    (model.inMetres ? with : without) = &model;
    const double size = sizes.emplace_back(modelSize(model), model.file.string()).first;
    if (model.inMetres && (size > kLargestLikely || size < kSmallestLikely)) {
      warnings.push_back(
          support::format("%s is %.4g m across; is its unit right?", model.file.c_str(), size));
    }
  }
  if (with != nullptr && without != nullptr) {
    warnings.push_back("mixed units: " + with->file.string() + " is read in metres, but " +
                       without->file.string() + " declares no unit and is read as written; " +
                       "give its unit with --unit");
  }
  std::sort(sizes.begin(), sizes.end());
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    const double ratio = sizes[i].first / sizes[i - 1].first;
    if (!(ratio > kUnlikelyRatio)) continue;
    warnings.push_back(support::format("%s is %.0f times the size of %s; are they in one unit?",
                                       sizes[i].second.c_str(), ratio,
                                       sizes[i - 1].second.c_str()));
  }
  return warnings;
}

}  // namespace

void Assembly::takeAsMetres() {
  if (inMetres) return;
  inMetres = true;
  double largest = 0;
  for (const io::Part& part : parts)
    largest = std::max(largest, part.mesh.bounds().sizes().maxCoeff());
  warn(
      support::format("lengths with no unit are taken as metres, so the largest part is %.4g m "
                      "long; --unit gives another",
                      largest));
}

void Assembly::warn(const std::string& warning) {
  warnings.push_back(warning);
  std::fprintf(stderr, "octobb: warning: %s\n", support::printable(warning).c_str());
}

void Assembly::refuseToOverwrite(const std::string& output) const {
  if (output.empty()) return;
  for (const std::string& input : fileOfPart) {
    std::error_code ignored;
    if (fs::equivalent(input, output, ignored)) {
      throw io::Error(output, "it is an input, so it is not overwritten");
    }
  }
}

std::size_t Assembly::find(const std::string& name) const {
  std::string names;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].name == name) return i;
    if (i < kNamesListed) names += (i > 0 ? ", " : "") + parts[i].name;
  }
  if (parts.size() > kNamesListed) names += " and more, which `octobb info` lists";
  throw std::invalid_argument("no part is named \"" + name + "\"; the parts are " + names);
}

double Assembly::length(const std::string& text) const {
  if (text.empty()) return 0;
  const support::Length length = support::parseLength(text);
  if (length.inMetres && !inMetres) {
    throw std::invalid_argument(
        text + " has a unit, but not every file declares one; give theirs " + "with --unit");
  }
  return length.value;
}

void Assembly::warnOfBareLength(const std::string& text) {
  if (!inMetres || text.empty()) return;
  const support::Length length = support::parseLength(text);
  if (length.inMetres || length.value < kLeastDoubtfulGap) return;
  warn(text + " names no unit, so it is taken as metres; write " + text + "mm for millimetres");
}

std::string Assembly::format(const Vec3& lengths, const char* separator) const {
  const double noise = 1e-12 * lengths.norm();  // would print as a puzzling 3e-15
  const Vec3 shown = (lengths.array().abs() > noise).select(lengths * (inMetres ? 1000 : 1), 0);
  return support::format("%.6g%s%.6g%s%.6g%s", shown.x(), separator, shown.y(), separator,
                         shown.z(), inMetres ? " mm" : "");
}

Scene Assembly::scene() const {
  Scene scene;
  for (const io::Part& part : parts) scene.add(part.mesh, part.pose);
  return scene;
}

viewer::Drawing Assembly::drawing() const {
  viewer::Drawing drawing;
  for (const io::Part& part : parts) {
    drawing.items.push_back(
        {part.name, part.mesh, part.pose, viewer::partColour(drawing.items.size())});
  }
  return drawing;
}

Assembly readAssembly(const std::vector<std::string>& paths, const std::string& unit,
                      const std::string& finestLength) {
  std::vector<io::Model> models;
  {
    support::Progress progress("reading");
    io::ReadOptions options;
    if (!unit.empty()) options.unit = support::metresIn(unit);
    if (!finestLength.empty()) {
      options.tessellationError = kTessellationShare * support::parseLength(finestLength).value;
    }
    options.progress = [&](std::size_t done, std::size_t total) {
      progress.update(double(done) / double(total));
    };
    models = io::readModels(listFiles(paths), options);
  }
  Assembly assembly;
  for (const std::string& warning : unitWarnings(models)) assembly.warn(warning);
  for (const io::Model& model : models) {
    assembly.parts.insert(assembly.parts.end(), model.parts.begin(), model.parts.end());
    assembly.fileOfPart.resize(assembly.parts.size(), model.file.string());
    assembly.inMetres = assembly.inMetres && model.inMetres;
    for (const std::string& warning : model.warnings) {
      assembly.warn(model.file.string() + ": " + warning);
    }
  }
  return assembly;
}

}  // namespace octobb::inputs
