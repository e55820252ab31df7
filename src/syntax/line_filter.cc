#include "syntax/line_filter.h"

#include <cstring>
#include <utility>

#include "support/bytes.h"
#include "syntax/literals.h"
#include "syntax/scan.h"

namespace nine {
namespace {

bool starts_line(const char* text, const char* found) {
  while (found != text && (found[-1] == ' ' || found[-1] == '\t')) --found;
  return found == text || found[-1] == '\n';
}

// Whether the SB at `found` ends a symbol that is never listed, as in x<>+8(SB) or DATA's x(SB)/8.
bool is_unlisted_symbol(const char* text, const char* found) {
  if (std::string_view(found, 4) == "SB)/" && is_digit(found[4])) return true;
  if (std::string_view(found, 3) != "SB)" || found - text < 4 || found[-1] != '(') return false;
  const char* offset = found - 1;
  while (offset - text > 3 && (is_digit(offset[-1]) || (offset[-1] >= 'a' && offset[-1] <= 'z'))) --offset;
  return offset == found - 1 ? std::string_view(offset - 2, 2) == "<>"
                             : is_digit(*offset) && std::string_view(offset - 3, 3) == "<>+";
}

}  // namespace

LineFilter::LineFilter(const Names& names) : names_(names) {
  using namespace std::string_view_literals;
  for (const std::string_view start : {"SB"sv, "#"sv, "/*"sv, "//"sv, "\0"sv}) watch(start);
  facts_.pad_to(names.size());
  facts_[std::to_underlying(NameId::SB)].matters = true;
}

void LineFilter::watch(std::string_view start) {
  const size_t first = static_cast<uint8_t>(start[0]);
  if (start.size() > 1) {
    watched_.set(load<uint16_t>(start.data()));
    return;
  }
  for (size_t second = 0; second < 256; ++second) watched_.set(first | second << 8);
}

void LineFilter::note_macro(const Token& name, std::span<const Token> body) {
  facts_.pad_to(names_.size());
  bool matters = false;
  for (const Token& token : body) {
    Facts& facts = facts_[std::to_underlying(token.name_or_none())];
    matters |= facts.matters || token.is('#');
    facts.is_in_a_body = true;
  }
  Facts& facts = facts_[std::to_underlying(name.name())];
  if (!matters || facts.matters) return;
  facts.matters = true;
  watch(names_.text(name.name()));
  // Rather than find the earlier macros that now matter too, or the name's spelling with ·, give up.
  passes_all_ |= facts.is_in_a_body || !name.is_plain;
}

const char* LineFilter::find_line(const char* text) const {
  if (passes_all_) return text;
  scan::Starts starts(text);
  const char* found = nullptr;
  // It stops now and then, so that the lexer can release the pages behind it.
  constexpr ptrdiff_t kLongestSkip = 128 << 10;
  while ((found = starts.next()) - text < kLongestSkip) {
    if (!watched_[load<uint16_t>(found)]) continue;
    if (found[0] == '/' && found[1] == '/') {
      // Further on in a line, these could be inside a string.
      if (starts_line(text, found)) starts.seek(strchrnul(found, '\n'));
    } else if (!is_unlisted_symbol(text, found)) {
      break;
    }
  }
  const void* line_end = memrchr(text, '\n', found - text);
  return line_end != nullptr ? static_cast<const char*>(line_end) + 1 : text;
}

}  // namespace nine
