#include "support/paths.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "support/text.h"

namespace nine {

// std::filesystem would do this, but it brings in the locale machinery, which every start pays for.
std::string clean_path(std::string_view path) {
  const bool is_absolute = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view part : split(path, '/')) {
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (!part.empty() && part != "." && (part != ".." || !is_absolute)) {
      kept.push_back(part);
    }
  }
  if (kept.empty() && !is_absolute) return ".";
  return fmt::format("{}{}", is_absolute ? "/" : "", fmt::join(kept, "/"));
}

std::string join_paths(std::string_view folder, std::string_view name) {
  return clean_path(folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name));
}

std::string folder_of(std::string_view path) { return clean_path(path.substr(0, path.rfind('/') + 1)); }

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string working_folder() {
  const std::unique_ptr<char, decltype(&std::free)> name(get_current_dir_name(), &std::free);
  return name ? name.get() : "/???";
}

std::string absolute_path(std::string_view path) {
  return path.starts_with('/') ? std::string(path) : join_paths(working_folder(), path);
}

}  // namespace nine
