#include "source/sources.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace nine {
namespace {

uint32_t distance(Location from, Location to) { return std::to_underlying(to) - std::to_underlying(from); }

const std::vector<uint32_t>& line_starts(const SourceFile& file) {
  if (file.line_starts.empty()) {
    const std::string_view text = file.contents.text();
    file.line_starts.push_back(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;) {
      file.line_starts.push_back(static_cast<uint32_t>(++at));
    }
  }
  return file.line_starts;
}

}  // namespace

const SourceFile& Sources::add_file(std::string name, std::string path, FileContents contents) {
  const Location start = next_in_file_;
  next_in_file_ = start + contents.text().size() + 1;  // The end of a file is a place too.
  return files_.emplace_back(SourceFile{std::move(name), std::move(path), std::move(contents), start});
}

Sources::MacroIndex Sources::add_macro(std::string_view name) {
  macros_.push_back({name, macro_tokens_.size()});
  return static_cast<MacroIndex>(macros_.size() - 1);
}

const Sources::ExpansionRecord& Sources::record_of(Location location) const {
  return *(std::ranges::upper_bound(expansions_, location, {}, &ExpansionRecord::first) - 1);
}

std::vector<Sources::Expansion> Sources::trail(Location location) const {
  std::vector<Expansion> expansions;
  for (; is_expanded(location); location = expansions.back().call) {
    const ExpansionRecord& record = record_of(location);
    expansions.push_back({macros_[record.macro].name, record.call});
  }
  return expansions;
}

Location Sources::spelling(Location location) const {
  while (is_expanded(location)) {
    const ExpansionRecord& record = record_of(location);
    location = macro_tokens_[macros_[record.macro].first_token + distance(record.first, location)];
  }
  return location;
}

Location Sources::root(Location location) const {
  while (is_expanded(location)) location = record_of(location).call;
  return location;
}

const SourceFile& Sources::file_of(Location location) const {
  return *(std::ranges::upper_bound(files_, spelling(location), {}, &SourceFile::start) - 1);
}

std::string_view Sources::text_at(Location location) const {
  const SourceFile& file = file_of(location);
  return file.contents.text().substr(distance(file.start, spelling(location)));
}

Position Sources::position(Location location) const {
  const SourceFile& file = file_of(location);
  const std::vector<uint32_t>& starts = line_starts(file);
  const uint32_t offset = std::max(distance(file.start, spelling(location)), starts[0]);
  const auto next = std::ranges::upper_bound(starts, offset);
  const uint32_t start = next[-1];
  std::string_view line =
      file.contents.text().substr(start, next == starts.end() ? SIZE_MAX : *next - 1 - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return {&file, static_cast<uint32_t>(next - starts.begin()), offset - start + 1, line};
}

}  // namespace nine
