#include "support/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "support/descriptor.h"

namespace nine {
namespace {

// Below this size, copying a file costs less than mapping it.
constexpr size_t kMappingThreshold = 128 << 10;

std::error_code write_and_close(Descriptor file, std::span<const ByteView> pieces) {
  if (!file) return last_error();
  if (const std::error_code error = write_all(file.get(), pieces)) return error;
  return file.close();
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

void FileContents::adopt(Bytes bytes) {
  const size_t size = bytes.size();
  bytes.pad_to(size + kPadding);
  owned_ = std::move(bytes);
  text_ = text_of(owned_).substr(0, size);
}

FileContents FileContents::from_text(std::string_view text) {
  Bytes bytes;
  bytes.append(bytes_of(text));
  FileContents contents;
  contents.adopt(std::move(bytes));
  return contents;
}

std::expected<FileContents, std::error_code> FileContents::read(const std::string& path, size_t limit) {
  const auto too_large = [] { return std::unexpected(std::make_error_code(std::errc::file_too_large)); };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return std::unexpected(last_error());
  const auto size = static_cast<size_t>(status.st_size);
  if (size > limit) return too_large();

  FileContents contents;
  if (S_ISREG(status.st_mode) && size >= kMappingThreshold) {
    // The file lies over a slightly longer run of zero pages, which supply the padding.
    void* start = mmap(nullptr, size + kPadding, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return std::unexpected(last_error());
    contents.mapping_ = {start, [size](void* mapping) { munmap(mapping, size + kPadding); }};
    if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, file.get(), 0) == MAP_FAILED) {
      return std::unexpected(last_error());
    }
    contents.text_ = {static_cast<const char*>(start), size};
    return contents;
  }

  Bytes bytes;
  bytes.room(size + kPadding);
  if (const std::error_code error = file.read_to_end(bytes, limit)) return std::unexpected(error);
  contents.adopt(std::move(bytes));
  return contents;
}

std::error_code write_all(int descriptor, std::span<const ByteView> pieces) {
  std::vector<iovec> parts;
  parts.reserve(pieces.size());
  for (const ByteView piece : pieces) {
    if (!piece.empty()) parts.push_back({const_cast<uint8_t*>(piece.data()), piece.size()});
  }
  for (std::span rest(parts); !rest.empty();) {
    const ssize_t count =
        writev(descriptor, rest.data(), static_cast<int>(std::min<size_t>(rest.size(), IOV_MAX)));
    if (count < 0) return last_error();
    auto written = static_cast<size_t>(count);
    for (; !rest.empty() && written >= rest[0].iov_len; rest = rest.subspan(1)) written -= rest[0].iov_len;
    if (written > 0) rest[0] = {static_cast<char*>(rest[0].iov_base) + written, rest[0].iov_len - written};
  }
  return {};
}

std::error_code write_file(const std::string& path, std::span<const ByteView> pieces) {
  constexpr int kCreate = O_WRONLY | O_CREAT | O_CLOEXEC;
  struct stat status{};
  const bool exists = lstat(path.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    return write_and_close(Descriptor(open(path.c_str(), kCreate | O_TRUNC, 0666)), pieces);
  }
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const std::string temporary = folder + ".nine-" + std::to_string(arc4random());
  Descriptor file(open(temporary.c_str(), kCreate | O_EXCL, exists ? status.st_mode & 0777 : 0666));
  if (!file) return last_error();
  std::error_code error = write_and_close(std::move(file), pieces);
  if (!error && !replace(temporary, path, exists)) error = last_error();
  if (error) unlink(temporary.c_str());
  return error;
}

bool same_regular_file(const std::string& first, const std::string& second) {
  struct stat a{};
  struct stat b{};
  return stat(first.c_str(), &a) == 0 && S_ISREG(a.st_mode) && stat(second.c_str(), &b) == 0 &&
         a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace nine
