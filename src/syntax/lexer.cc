#include "syntax/lexer.h"

#include <utf8proc.h>

#include <algorithm>

#include "support/bytes.h"
#include "support/text.h"
#include "syntax/literals.h"

namespace nine {
namespace {

enum class Lead : uint8_t { Irregular, Letter, Digit, Mark, Newline, Semicolon, Colon, Minus };

constexpr auto kLeads = [] {
  std::array<Lead, 256> leads{};
  for (size_t c = 0; c < 26; ++c) leads['a' + c] = leads['A' + c] = Lead::Letter;
  for (size_t c = '0'; c <= '9'; ++c) leads[c] = Lead::Digit;
  for (const char c : std::string_view("$%&()*+,[\\]^|~")) leads[c] = Lead::Mark;
  leads['_'] = Lead::Letter;
  leads['\n'] = Lead::Newline;
  leads[';'] = Lead::Semicolon;
  leads[':'] = Lead::Colon;
  leads['-'] = Lead::Minus;
  return leads;
}();

bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

uint64_t pack(const char* text, size_t length) {
  return load<uint64_t>(text) & (~uint64_t{0} >> (64 - (8 * length)));
}

bool is_build_comment(std::string_view comment) {
  constexpr std::string_view kPrefix = "//go:build";
  return comment.starts_with(kPrefix) &&
         (comment.size() == kPrefix.size() || std::string_view(" \t\r").contains(comment[kPrefix.size()]));
}

bool continues_name(utf8proc_int32_t rune, bool is_first) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         (category == UTF8PROC_CATEGORY_ND && !is_first);
}

const char* skip_byte_order_mark(std::string_view text) {
  return text.data() + (text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

}  // namespace

Lexer::Lexer(const SourceFile& file, Names& names)
    : file_(file),
      names_(names),
      begin_(file.contents.text().data()),
      end_(begin_ + file.contents.text().size()),
      start_location_(file.start),
      starts_(skip_byte_order_mark(file.contents.text())),
      line_start_(skip_byte_order_mark(file.contents.text())),
      next_release_(begin_) {}

void Lexer::skip_lines(const LineFilter& filter) {
  const char* line = filter.find_line(line_start_);
  if (line != line_start_) starts_.seek(line);
}

void Lexer::release_text() {
  constexpr size_t kStride = 256 << 10;
  file_.contents.release_before(static_cast<size_t>(line_start_ - begin_));
  next_release_ = line_start_ + std::min<size_t>(kStride, end_ - line_start_);
}

Lexer::Batch Lexer::read_batch() {
  if (line_start_ > next_release_) [[unlikely]]
    release_text();
  scan::Starts starts = starts_;  // A local copy stays in registers.
  Token* out = batch_.data();
  uint32_t needs_preprocessor = 0;
  const auto finish = [&](uint64_t line_ends = 0) {
    starts_ = starts;
    return Batch{{batch_.data(), out}, static_cast<uint32_t>(line_ends), needs_preprocessor == 0};
  };

  while (out != batch_.end()) {
    const char* start = starts.next();
    const Location location = start_location_ + static_cast<size_t>(start - begin_);
    const Lead lead = kLeads[static_cast<uint8_t>(*start)];
    if (lead == Lead::Mark || (lead == Lead::Minus && start[1] != '>')) {
      *out++ = {0, location, mark(*start)};
      continue;
    }
    if (lead == Lead::Letter) {
      const size_t length = scan::word_length(start);
      if (is_ascii(start[length])) [[likely]] {
        const NameId name = length < sizeof(uint64_t)
                                ? names_.intern_packed(pack(start, length), {start, length})
                                : names_.intern({start, length});
        needs_preprocessor |= names_.macro(name);
        *out++ = {std::to_underlying(name), location, TokenKind::Name};
        continue;
      }
    } else if (lead == Lead::Newline) {
      *out++ = {0, location, TokenKind::Newline};
      line_start_ = start + 1;
      return finish(1);
    } else if (lead == Lead::Semicolon) {
      *out++ = {0, location, TokenKind::Semicolon};
      return finish();
    } else if (lead == Lead::Digit) {
      const size_t length = scan::word_length(start);
      if (const auto value = read_simple_integer({start, length}); value && start[length] != '.') [[likely]] {
        *out++ = {*value, location, TokenKind::Integer, length == 1 || *start != '0'};
        continue;
      }
    } else if (lead == Lead::Colon) {
      *out++ = {0, location, mark(':')};
      if (out == &batch_[2]) return finish();
      continue;
    }

    const Scanned token = scan_irregular(start);
    if (token.end != start + 1 || lead == Lead::Digit) starts.seek(token.end);
    if (token.is_blank) {
      if (token.value == 0) continue;
      needs_preprocessor = 1;
      return finish(token.value);
    }
    *out++ = {token.value, location, token.kind, token.is_plain};
    needs_preprocessor |= names_.macro(out[-1].name_or_none());
    if (token.kind == mark('#') || token.kind == TokenKind::BuildComment) needs_preprocessor = 1;
    if (token.kind == TokenKind::EndOfFile) break;
  }
  needs_preprocessor = 1;
  return finish();
}

Lexer::Scanned Lexer::scan_irregular(const char* start) {
  const char c = start[0];
  const char after = start[1];
  if (c == '/' && (after == '/' || after == '*')) return scan_comment(start);
  if (is_digit(c) || (c == '.' && is_digit(after))) {
    const Number number = read_number({start, end_});
    return {start + number.length, number.kind, number.value, false};
  }
  if (c == '"' || c == '\'') return scan_quoted(start);
  if (c == '<' && after == '<') return {start + 2, TokenKind::ShiftLeft};
  if (c == '>' && after == '>') return {start + 2, TokenKind::ShiftRight};
  if (c == '-' && after == '>') return {start + 2, TokenKind::Arrow};
  if (c == '@' && after == '>') return {start + 2, TokenKind::Rotate};
  if (start == end_) return {start, TokenKind::EndOfFile};
  if (!is_ascii(c) || kLeads[c] == Lead::Letter) return scan_unicode_name(start);
  if (c > ' ' && c < '\x7f') return {start + 1, mark(c)};
  return {start + 1, TokenKind::Malformed, std::to_underlying(LexicalFault::StrayCharacter)};
}

Lexer::Scanned Lexer::scan_comment(const char* start) const {
  const std::string_view rest(start, end_);
  if (rest[1] == '/') {
    const std::string_view comment = rest.substr(0, rest.find('\n'));
    return {.end = comment.end(), .kind = TokenKind::BuildComment, .is_blank = !is_build_comment(comment)};
  }
  const size_t close = rest.find("*/", 2);
  if (close == std::string_view::npos)
    return {end_, TokenKind::Malformed, std::to_underlying(LexicalFault::OpenComment)};
  const auto lines = static_cast<uint64_t>(std::ranges::count(rest.substr(0, close), '\n'));
  return {.end = start + close + 2, .kind = TokenKind::Newline, .value = lines, .is_blank = true};
}

Lexer::Scanned Lexer::scan_quoted(const char* start) const {
  const char* at = start + 1;
  for (; at != end_ && *at != '\n'; ++at) {
    if (*at == *start) {
      return {at + 1, *start == '"' ? TokenKind::String : TokenKind::Character,
              static_cast<uint64_t>(at + 1 - start)};
    }
    if (*at == '\\' && at + 1 != end_ && at[1] != '\n') ++at;
  }
  return {at, TokenKind::Malformed, std::to_underlying(LexicalFault::OpenQuote)};
}

Lexer::Scanned Lexer::scan_unicode_name(const char* start) {
  name_text_.assign(
      std::string_view(start, end_).starts_with(kMiddleDot) ? std::string_view(names_.package_prefix()) : "");
  bool is_plain = true;
  std::string_view rest(start, end_);
  while (true) {
    const size_t ascii = scan::word_length(rest.data());
    name_text_ += rest.substr(0, ascii);
    rest.remove_prefix(ascii);
    if (rest.empty() || is_ascii(rest[0])) break;

    const std::string_view substitute = rest.starts_with(kMiddleDot) ? kMiddleDot : kDivisionSlash;
    if (rest.starts_with(substitute)) {
      name_text_ += substitute == kMiddleDot ? '.' : '/';
      rest.remove_prefix(substitute.size());
      is_plain = false;
      continue;
    }
    utf8proc_int32_t rune = 0;
    const auto size = utf8proc_iterate(bytes_of(rest).data(), std::ssize(rest), &rune);
    if (size > 0 && continues_name(rune, name_text_.empty())) {
      name_text_ += rest.substr(0, static_cast<size_t>(size));
      rest.remove_prefix(static_cast<size_t>(size));
    } else if (name_text_.empty()) {
      return {start + std::max<ptrdiff_t>(size, 1), TokenKind::Malformed,
              std::to_underlying(LexicalFault::StrayCharacter)};
    } else {
      break;
    }
  }
  return {rest.data(), TokenKind::Name, std::to_underlying(names_.intern(name_text_)), is_plain};
}

}  // namespace nine
