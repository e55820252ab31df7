#pragma once

#include <cstddef>
#include <expected>
#include <functional>
#include <memory>

#include <string>
#include <string_view>
#include <system_error>

#include "support/bytes.h"

namespace nine {

// A file's bytes, followed by zeros so that a scanner may read whole words past the end.
class FileContents {
 public:
  static constexpr size_t kPadding = 128;

  // A file of more than `limit` bytes gives std::errc::file_too_large.
  static std::expected<FileContents, std::error_code> read(const std::string& path, size_t limit);
  static FileContents from_text(std::string_view text);

  std::string_view text() const { return text_; }

  // Gives back the memory of a large file's text before an offset. It can still be read.
  void release_before(size_t offset) const;

 private:
  FileContents() = default;
  void adopt(Bytes bytes);

  std::string_view text_;
  Bytes owned_;
  std::unique_ptr<void, std::function<void(void*)>> mapping_;
};

bool same_regular_file(const std::string& first, const std::string& second);

// An environment variable, empty where it is not set.
std::string environment(const char* name);

}  // namespace nine
