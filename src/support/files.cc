#include "support/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <unistd.h>

#include <cstdlib>

#include "support/descriptor.h"

namespace nine {
namespace {

// Below this size, copying a file costs less than mapping it.
constexpr size_t kMappingThreshold = 128 << 10;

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
    if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file.get(), 0) == MAP_FAILED) {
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

void FileContents::release_before(size_t offset) const {
  if (mapping_) madvise(mapping_.get(), offset / kMappingThreshold * kMappingThreshold, MADV_DONTNEED);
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
