#include "syntax/lexer.h"

#include <utf8proc.h>

#include <algorithm>
#include <bit>

#include "support/bytes.h"
#include "support/text.h"
#include "syntax/literals.h"

namespace nine {
namespace {

enum class Lead : uint8_t { Irregular, Letter, Digit, Mark, Newline, MarkOrMore };

constexpr auto kLeads = [] {
  std::array<Lead, 256> leads{};
  for (size_t c = 0; c < 26; ++c) leads['a' + c] = leads['A' + c] = Lead::Letter;
  for (size_t c = '0'; c <= '9'; ++c) leads[c] = Lead::Digit;
  for (const char c : std::string_view("$%&()*+,[\\]^|~")) leads[c] = Lead::Mark;
  leads['_'] = Lead::Letter;
  leads['\n'] = Lead::Newline;
  for (const char c : std::string_view("-./<>")) leads[c] = Lead::MarkOrMore;
  return leads;
}();

bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }

// Whether a mark is not the start of a longer token, such as ->, << or .5, or of a comment.
bool stands_alone(const char* text) {
  switch (text[0]) {
    case '.': return !is_digit(text[1]);
    case '/': return text[1] != '/' && text[1] != '*';
    case '<': return text[1] != '<';
    default: return text[1] != '>';
  }
}

uint64_t pack(const char* text, size_t length) {
  return load<uint64_t>(text) & (~uint64_t{0} >> (64 - (8 * length)));
}

bool is_build_comment(std::string_view comment) {
  constexpr std::string_view kPrefix = "//go:build";
  return comment.size() >= kPrefix.size() && comment[2] == 'g' && comment.starts_with(kPrefix) &&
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
  // Where one line matters the next few often do, and lexing a line by mistake does no harm.
  constexpr uint32_t kLinesAfterAHit = 15;
  if (lines_to_lex_ > 0) {
    --lines_to_lex_;
  } else if (const char* line = filter.find_line(line_start_); line != line_start_) {
    starts_.seek(line);
  } else {
    lines_to_lex_ = kLinesAfterAHit;
  }
}

void Lexer::release_text() {
  constexpr size_t kStride = 256 << 10;
  file_.contents.release_before(static_cast<size_t>(line_start_ - begin_));
  next_release_ = line_start_ + std::min<size_t>(kStride, end_ - line_start_);
}

// The usual tokens, in a loop that keeps its state in registers. It stops at any other, and
// gives where that starts; or null, at the end of a statement or of the room.
[[gnu::always_inline]] inline const char* Lexer::read_regular(Token*& next, uint32_t& macros) {
  scan::Starts starts = starts_;
  Token* out = next;
  const Token* const last = batch_.end();
  const uint32_t bias =
      std::to_underlying(start_location_) - static_cast<uint32_t>(std::bit_cast<uintptr_t>(begin_));
  const char* start = nullptr;
  for (; out != last; ++out) {
    start = starts.next();
    const Location location{bias + static_cast<uint32_t>(std::bit_cast<uintptr_t>(start))};
    const Lead lead = kLeads[static_cast<uint8_t>(*start)];
    if (lead == Lead::Mark) {  // NOLINT(bugprone-branch-clone): the commonest tokens are tested first.
      *out = {0, location, mark(*start)};
    } else if (lead == Lead::Letter) {
      const size_t length = starts.word_length_at(start);
      if (!is_ascii(start[length])) [[unlikely]]
        break;
      const NameId name = length < sizeof(uint64_t)
                              ? names_.intern_packed(pack(start, length), {start, length})
                              : names_.intern({start, length});
      macros |= names_.macro(name);
      *out = {std::to_underlying(name), location, TokenKind::Name};
    } else if (lead == Lead::Newline) {
      *out++ = {0, location, TokenKind::Newline};
      line_start_ = start + 1;
      start = nullptr;
      break;
    } else if (lead == Lead::Digit) {
      const size_t length = starts.word_length_at(start);
      const uint64_t value = read_simple_integer({start, length});
      if (value == kNotSimple || start[length] == '.') [[unlikely]]
        break;
      *out = {value, location, TokenKind::Integer, length == 1 || *start != '0'};
    } else if (lead == Lead::MarkOrMore && stands_alone(start)) {
      *out = {0, location, mark(*start)};
    } else {
      break;
    }
    start = nullptr;
  }
  starts_ = starts;
  next = out;
  return start;
}

Lexer::Batch Lexer::read_batch() {
  if (line_start_ > next_release_) [[unlikely]]
    release_text();
  Token* out = batch_.data();
  uint32_t macros = 0;
  const auto finish = [&](bool is_whole, uint64_t line_ends = 0) {
    return Batch{{batch_.data(), out}, static_cast<uint32_t>(line_ends), is_whole && macros == 0};
  };

  while (const char* start = read_regular(out, macros)) {
    const Location location = start_location_ + static_cast<size_t>(start - begin_);
    if (*start == ';' || *start == ':') {
      *out++ = {0, location, *start == ';' ? TokenKind::Semicolon : mark(':')};
      if (*start == ';' || out == &batch_[2]) return finish(true);
      continue;
    }
    const Scanned token = is_ascii(*start) ? scan_irregular(start) : scan_dotted_name(start);
    if (token.kind == TokenKind::EndOfFile) {
      starts_ = scan::Starts(start);
      *out++ = {0, location, TokenKind::EndOfFile};
      return finish(false);
    }
    starts_.seek(token.end);
    if (token.is_blank) {
      if (token.value != 0) return finish(false, token.value);
      continue;
    }
    *out++ = {token.value, location, token.kind, token.is_plain};
    macros |= names_.macro(out[-1].name_or_none());
    if (token.kind == mark('#') || token.kind == TokenKind::BuildComment) macros = 1;
  }
  const bool ends_line = out[-1].kind == TokenKind::Newline;
  return finish(ends_line, ends_line ? 1 : 0);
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
  if (kLeads[c] == Lead::Letter) return scan_unicode_name(start);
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

// Nearly every such name is a middle dot and one word, and tables repeat it line after line.
Lexer::Scanned Lexer::scan_dotted_name(const char* start) {
  const std::string_view rest(start, end_);
  const size_t length = last_dotted_.spelling.size();
  if (length != 0 && rest.starts_with(last_dotted_.spelling) &&
      kLeads[static_cast<uint8_t>(start[length])] == Lead::Mark)
    return {start + length, TokenKind::Name, last_dotted_.name, false};
  const Scanned token = scan_unicode_name(start);
  if (!token.is_plain) last_dotted_ = {{start, token.end}, token.value};
  return token;
}

Lexer::Scanned Lexer::scan_unicode_name(const char* start) {
  bool is_plain = true;
  std::string_view rest(start, end_);
  name_text_.clear();
  if (rest.starts_with(kMiddleDot)) name_text_.append(bytes_of(names_.package_prefix()));
  while (true) {
    const size_t ascii = scan::word_length(rest.begin());
    name_text_.append(bytes_of(rest.substr(0, ascii)));
    rest.remove_prefix(ascii);
    if (rest.empty() || is_ascii(rest[0])) break;

    if (const bool is_dot = rest.starts_with(kMiddleDot); is_dot || rest.starts_with(kDivisionSlash)) {
      name_text_.push_back(is_dot ? '.' : '/');
      rest.remove_prefix(is_dot ? kMiddleDot.size() : kDivisionSlash.size());
      is_plain = false;
      continue;
    }
    utf8proc_int32_t rune = 0;
    const auto size = utf8proc_iterate(bytes_of(rest).data(), std::ssize(rest), &rune);
    if (size > 0 && continues_name(rune, name_text_.empty())) {
      name_text_.append(bytes_of(rest.substr(0, static_cast<size_t>(size))));
      rest.remove_prefix(static_cast<size_t>(size));
    } else if (name_text_.empty()) {
      return {start + std::max<ptrdiff_t>(size, 1), TokenKind::Malformed,
              std::to_underlying(LexicalFault::StrayCharacter)};
    } else {
      break;
    }
  }
  return {rest.begin(), TokenKind::Name, std::to_underlying(names_.intern(text_of(name_text_))), is_plain};
}

}  // namespace nine
