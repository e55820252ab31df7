#include "release/platform.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace nine {
namespace {

using SystemName = std::pair<std::string_view, System>;

constexpr auto kSystems = std::to_array<SystemName>({
    {"android", System::Android},
    {"darwin", System::Darwin},
    {"dragonfly", System::OtherBsd},
    {"freebsd", System::FreeBsd},
    {"illumos", System::Solaris},
    {"ios", System::Ios},
    {"linux", System::Linux},
    {"netbsd", System::OtherBsd},
    {"openbsd", System::OtherBsd},
    {"plan9", System::Plan9},
    {"solaris", System::Solaris},
    {"windows", System::Windows},
});

}  // namespace

std::expected<Platform, std::string> Platform::from_header_line(std::string_view line) {
  const std::vector<std::string_view> fields = words(line);
  if (fields.size() < 6 || !line.starts_with("go object ")) return std::unexpected("this kind of Go object");
  const Release* release = find_release(fields[4]);
  if (release == nullptr) return std::unexpected(std::string(fields[4]));
  const auto* system = std::ranges::find(kSystems, fields[2], &SystemName::first);
  if (system == kSystems.end()) return std::unexpected(fmt::format("GOOS={}", fields[2]));

  Platform platform{std::string(line), std::string(fields[3]), system->second, release, {}};
  for (const std::string_view name : split(fields.back().substr(std::string_view("X:").size()), ',')) {
    if (!name.empty()) platform.experiments.emplace_back(name);
  }
  return platform;
}

bool Platform::has_experiment(std::string_view name) const {
  return std::ranges::find(experiments, name) != experiments.end();
}

}  // namespace nine
