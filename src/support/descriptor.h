#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/bytes.h"

namespace nine {

inline std::error_code last_error() { return {errno, std::generic_category()}; }

// Owns an open file descriptor, or the -1 of a failed call.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

  // Some file systems report a failed write only here.
  std::error_code close() {
    return ::close(std::exchange(number_, -1)) == 0 ? std::error_code() : last_error();
  }

  std::error_code read_to_end(Bytes& out, size_t limit) const {
    while (out.size() <= limit) {
      out.room(1);
      const ssize_t count = ::read(number_, out.end(), std::min(out.spare(), limit + 1 - out.size()));
      if (count <= 0) return count == 0 ? std::error_code() : last_error();
      out.commit(static_cast<size_t>(count));
    }
    return std::make_error_code(std::errc::file_too_large);
  }

 private:
  int number_;
};

}  // namespace nine
