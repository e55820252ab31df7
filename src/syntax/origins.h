#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace nine {

// A stretch of lines under one file name: a file, or what follows a #line.
struct Origin {
  // Go has twenty bits for a line, and gives all later ones this number.
  static constexpr uint32_t kLastLine = (1 << 20) - 2;

  std::string name;
  std::string outer_name{};  // The name before the #line; empty for a file.
  uint32_t first_line = 1;
  uint32_t first_number = 1;  // What the object calls `first_line`; 0 makes all lines unknown.

  int32_t recorded_line(uint32_t line) const {
    if (first_number == 0) return 0;
    return static_cast<int32_t>(first_number + std::min(line, kLastLine) - std::min(first_line, kLastLine));
  }
};

using Origins = std::vector<Origin>;

}  // namespace nine
