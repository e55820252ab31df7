#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "support/bytes.h"

namespace nine {

// Bytes on their way to a file, through one small buffer. Memory that a process touches for the
// first time costs more than copying it does, so nothing large is built in memory first.
class Output {
 public:
  using Sink = std::function<void(ByteView)>;

  explicit Output(Sink sink) : sink_(std::move(sink)), buffer_(std::make_unique_for_overwrite<Block>()) {}

  template <std::integral T>
  void put(std::type_identity_t<T> value) {
    if (kCapacity - used_ < sizeof value) [[unlikely]] {
      const auto bytes = std::bit_cast<std::array<uint8_t, sizeof value>>(value);
      return append_across_blocks(bytes);
    }
    store(buffer_->data() + used_, value);
    used_ += sizeof value;
  }

  void append(ByteView bytes) {
    if (kCapacity - used_ < bytes.size()) [[unlikely]]
      return append_across_blocks(bytes);
    std::copy_n(bytes.data(), bytes.size(), buffer_->data() + used_);
    used_ += bytes.size();
  }
  void append(std::string_view text) { append(bytes_of(text)); }

  size_t size() const { return passed_on_ + used_; }

  void flush() { pass_on({buffer_->data(), std::exchange(used_, 0)}); }

 private:
  static constexpr size_t kCapacity = 64 << 10;
  using Block = std::array<uint8_t, kCapacity>;

  void append_across_blocks(ByteView bytes);

  void pass_on(ByteView bytes) {
    if (!bytes.empty()) sink_(bytes);
    passed_on_ += bytes.size();
  }

  Sink sink_;
  std::unique_ptr<Block> buffer_;
  size_t used_ = 0;
  size_t passed_on_ = 0;
};

using Producer = std::function<void(Output&)>;

// These throw std::system_error. A regular file is replaced in one step, so that no failure leaves
// half of it. Anything else, such as a device, a pipe or a link, is written to in place.
void write_file(const std::string& path, const Producer& produce);
void write_file(const std::string& path, std::string_view text);
void write_descriptor(int descriptor, const std::string& name, const Producer& produce);

}  // namespace nine
