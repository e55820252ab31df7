#include "families.h"

#include <span>

#include "support/text.h"
#include "table.h"

namespace nine::tablegen {

bool Families::define(std::string_view line) {
  const std::vector<std::string> all = words_of(line);
  if (all.size() < 4 || all[0] != "set") return false;
  auto& members = sets_["<" + all[1] + ">"] = {};
  for (const std::string& member : std::span(all).subspan(3)) {
    const std::vector<std::string_view> parts = split(member, ':');
    members.emplace_back(parts[0], parts.size() > 1 ? std::string(parts[1]) : to_lower(parts[0]));
  }
  return true;
}

std::vector<std::string> Families::expand(std::string_view line) const {
  for (const auto& [name, members] : sets_) {
    if (!line.contains(name)) continue;
    const size_t equals = line.contains(" = ") ? line.find(" = ") : 0;
    std::vector<std::string> lines;
    for (const auto& [key, value] : members) {
      const std::string one =
          replace_all(line.substr(0, equals), name, key) + replace_all(line.substr(equals), name, value);
      for (std::string& each : expand(one)) lines.push_back(std::move(each));
    }
    return lines;
  }
  return {std::string(line)};
}

}  // namespace nine::tablegen
