#include "support/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "support/descriptor.h"

namespace nine {
namespace {

[[noreturn]] void fail_to_write(const std::string& name, std::error_code error = last_error()) {
  throw std::system_error(error, "cannot write " + name);
}

void write_and_close(Descriptor file, const std::string& name, const Producer& produce) {
  write_descriptor(file.get(), name, produce);
  if (const std::error_code error = file.close()) fail_to_write(name, error);
}

// Renaming over a file makes ext4 start writing it to disk, which takes longer than assembling
// it. Exchanging the two names does not.
bool replace(const std::string& temporary, const std::string& path, bool exists) {
  if (exists && renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, path.c_str(), RENAME_EXCHANGE) == 0) {
    return unlink(temporary.c_str()) == 0;
  }
  return std::rename(temporary.c_str(), path.c_str()) == 0;
}

}  // namespace

// Only whole blocks are passed on: the kernel takes aligned writes up to three times as fast.
[[gnu::noinline]] void Output::append_across_blocks(ByteView bytes) {
  const size_t head = kCapacity - used_;
  append(bytes.first(head));
  flush();
  const size_t tail = (bytes.size() - head) % kCapacity;
  pass_on(bytes.subspan(head, bytes.size() - head - tail));
  append(bytes.last(tail));
}

void write_descriptor(int descriptor, const std::string& name, const Producer& produce) {
  Output output([&](ByteView bytes) {
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor, bytes.data(), bytes.size());
      if (count < 0) fail_to_write(name);
      bytes = bytes.subspan(static_cast<size_t>(count));
    }
  });
  produce(output);
  output.flush();
}

void write_file(const std::string& path, const Producer& produce) {
  struct stat status{};
  const bool exists = lstat(path.c_str(), &status) == 0;
  const bool is_in_place = exists && !S_ISREG(status.st_mode);
  const std::string written =
      is_in_place ? path : path.substr(0, path.rfind('/') + 1) + ".nine-" + std::to_string(arc4random());
  const mode_t mode = exists && !is_in_place ? status.st_mode & 0777 : 0666;
  Descriptor file(
      open(written.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (is_in_place ? O_TRUNC : O_EXCL), mode));
  if (!file) fail_to_write(path);
  try {
    write_and_close(std::move(file), path, produce);
    if (!is_in_place && !replace(written, path, exists)) fail_to_write(path);
  } catch (...) {
    if (!is_in_place) unlink(written.c_str());
    throw;
  }
}

void write_file(const std::string& path, std::string_view text) {
  write_file(path, [text](Output& output) { output.append(text); });
}

}  // namespace nine
