#include "assemble/file_table.h"

#include <optional>

#include "support/paths.h"
#include "support/text.h"

namespace nine {
namespace {

// Go compares as if on Windows, on every system.
bool lies_under(std::string_view path, std::string_view folder) {
  const auto fold = [](std::string_view text) { return replace_all(to_lower(text), "\\", "/") + '/'; };
  return !folder.empty() && fold(path).starts_with(fold(folder));
}

std::optional<std::string> rewrite(std::string_view path, std::string_view rule) {
  const size_t arrow = rule.rfind("=>");
  const std::string_view from = rule.substr(0, arrow);
  const std::string_view to = arrow == std::string_view::npos ? "" : rule.substr(arrow + 2);
  if (!lies_under(path, from)) return std::nullopt;
  path.remove_prefix(from.size());
  if (to.empty() && !path.empty()) path.remove_prefix(1);
  return std::string(to).append(path);
}

}  // namespace

std::string PathRules::apply(std::string_view name) const {
  const std::string path = absolute_path(name);
  for (const std::string_view rule : split(rewrites, ';')) {
    if (const std::optional<std::string> result = rewrite(path, rule))
      return result->empty() ? "??" : *result;
  }
  return lies_under(path, goroot) ? "$GOROOT" + path.substr(goroot.size()) : path;
}

void FileTable::add(uint32_t origin) {
  last_used_ = origin;
  files_.resize(origins_.size(), kNone);
  if (files_[origin] != kNone) return;
  const goobj::SymbolId symbol = symbols_.find(rules_.apply(origins_[origin].name));
  const auto [slot, is_new] = numbers_.try_emplace(symbol, static_cast<uint32_t>(object_.files.size()));
  if (is_new) object_.files.push_back(symbol);
  files_[origin] = slot->second;
}

}  // namespace nine
