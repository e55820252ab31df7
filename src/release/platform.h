#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "release/release.h"

namespace nine {

// Operating systems, as far as their objects differ.
enum class System : uint8_t { Linux, Android, Darwin, Ios, Windows, FreeBsd, OtherBsd, Solaris, Plan9 };

// What an object is built for. The first line of every Go object says all of it, and the linker
// refuses an object whose line is not its own:
//
//   go object linux amd64 go1.26.3 GOAMD64=v1 X:regabiwrappers,regabiargs,dwarf5
struct Platform {
  std::string header_line;
  std::string architecture;
  System system;
  const Release* release;
  std::vector<std::string> experiments;

  // Fails with what nine does not know: the release or the system.
  static std::expected<Platform, std::string> from_header_line(std::string_view line);

  bool has_experiment(std::string_view name) const;
};

}  // namespace nine
