#pragma once

#include <cstddef>
#include <expected>
#include <functional>
#include <memory>
#include <span>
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

 private:
  FileContents() = default;
  void adopt(Bytes bytes);

  std::string_view text_;
  Bytes owned_;
  std::unique_ptr<void, std::function<void(void*)>> mapping_;
};

// A regular file is replaced in one step, so that no failure leaves half of it. Anything else,
// such as a device, a pipe or a link, is written to in place.
std::error_code write_file(const std::string& path, std::span<const ByteView> pieces);

std::error_code write_all(int descriptor, std::span<const ByteView> pieces);

bool same_regular_file(const std::string& first, const std::string& second);

// An environment variable, empty where it is not set.
std::string environment(const char* name);

}  // namespace nine
