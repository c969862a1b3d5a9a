#include "support/output_file.h"

#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace octobb::support {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& file, int error) {
  throw std::system_error(error, std::generic_category(), file.string() + ": cannot write it");
}

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(std::size_t(written));
  }
  return fsync(descriptor) == 0;
}

// Follows links, so that the file they lead to is replaced and they stay.
fs::path writeTarget(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); }

}  // namespace

void requireWritable(const fs::path& file) {
  const fs::path target = writeTarget(file);
  if (access(target.parent_path().c_str(), W_OK) != 0) failToWrite(file, errno);
  if (!fs::exists(target)) return;
  if (!fs::is_regular_file(target)) failToWrite(file, fs::is_directory(target) ? EISDIR : EINVAL);
  if (access(target.c_str(), W_OK) != 0) failToWrite(file, errno);
}

void requireExtension(const fs::path& file, const std::vector<std::string>& extensions) {
  std::string choices;
  for (const std::string& extension : extensions) {
    if (strcasecmp(file.extension().c_str(), extension.c_str()) == 0) return;
    choices += (choices.empty() ? "" : " or ") + extension;
  }
  throw std::invalid_argument(file.string() + " must end in " + choices);
}

void writeFile(const fs::path& file, std::string_view bytes) {
  requireWritable(file);
  const fs::path target = writeTarget(file);
  const fs::path draft = target.parent_path() / (".octobb-" + std::to_string(getpid()) + ".part");
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (descriptor < 0) failToWrite(file, errno);
  std::error_code ignored;
  if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), ignored);
  int error = writeAll(descriptor, bytes) ? 0 : errno;
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error == 0) return;
  fs::remove(draft, ignored);
  failToWrite(file, error);
}

}  // namespace octobb::support
