#include "syntax/literals.h"

#include <utf8proc.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "support/bytes.h"
#include "support/text.h"

namespace nine {
namespace {

char lower(char c) { return static_cast<char>(c | 0x20); }

// 16 for what is no digit.
int digit_value(char c) {
  static constexpr auto kValues = [] {
    std::array<uint8_t, 256> values{};
    values.fill(16);
    for (uint8_t value = 0; value < 16; ++value)
      values["0123456789abcdef"[value]] = values["0123456789ABCDEF"[value]] = value;
    return values;
  }();
  return kValues[static_cast<uint8_t>(c)];
}

Number malformed(size_t length, LexicalFault fault) {
  return {length, TokenKind::Malformed, std::to_underlying(fault)};
}

// An underscore stands between two digits, or after the base's prefix.
bool underscores_are_placed_well(std::string_view text, int base, size_t prefix) {
  const auto has_digit = [&](size_t at) {
    return at < text.size() && digit_value(text[at]) < std::max(base, 10);
  };
  for (size_t at = 0; (at = text.find('_', at)) != std::string_view::npos; ++at) {
    if (!has_digit(at + 1) || (at != prefix && !has_digit(at - 1))) return false;
  }
  return true;
}

Number integer_value(std::string_view digits, int base, size_t length) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error == std::errc::result_out_of_range) return malformed(length, LexicalFault::IntegerRange);
  if (error != std::errc() || end != digits.end()) return malformed(length, LexicalFault::Number);
  return {length, TokenKind::Integer, value};
}

Number float_value(std::string_view digits, int base, size_t length) {
  double value = 0;
  const auto format = base == 16 ? std::chars_format::hex : std::chars_format::general;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, format);
  if (end != digits.end() || error == std::errc::invalid_argument)
    return malformed(length, LexicalFault::Number);
  // from_chars calls a tiny value out of range too, where Go rounds it.
  if (error != std::errc())
    value = std::strtod(std::string(base == 16 ? "0x" : "").append(digits).c_str(), nullptr);
  if (std::isinf(value)) return malformed(length, LexicalFault::FloatRange);
  return {length, TokenKind::Float, std::bit_cast<uint64_t>(value)};
}

// escape = \ ( letter | quote | 3 octal digits | x 2 hex digits | u 4 hex digits | U 8 hex digits )
bool read_escape(std::string_view& rest, char quote, std::string& out) {
  constexpr std::string_view kLetters = "abfnrtv\\";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\";
  const char letter = rest[0];
  if (letter == 'x') {
    if (rest.size() < 3 || (digit_value(rest[1]) | digit_value(rest[2])) > 15) return false;
    out += static_cast<char>(digit_value(rest[1]) << 4 | digit_value(rest[2]));
    rest.remove_prefix(3);
    return true;
  }
  if (letter == quote || kLetters.contains(letter)) {
    out += letter == quote ? quote : kMeanings[kLetters.find(letter)];
    rest.remove_prefix(1);
    return true;
  }
  const size_t kind = std::string_view("uU").find(letter);
  const bool is_octal = kind == std::string_view::npos;
  const size_t width = is_octal ? 3 : size_t{4} << kind;
  if (!is_octal) rest.remove_prefix(1);
  const std::string_view digits = rest.substr(0, width);
  uint32_t value = 0;
  if (digits.size() < width ||
      std::from_chars(digits.begin(), digits.end(), value, is_octal ? 8 : 16).ptr != digits.end()) {
    return false;
  }
  rest.remove_prefix(width);
  if (is_octal) {
    out += static_cast<char>(value);
    return value <= 0xff;
  }
  const auto rune = static_cast<utf8proc_int32_t>(value);
  std::array<uint8_t, 4> encoded{};
  out += text_of(std::span(encoded).first(static_cast<size_t>(utf8proc_encode_char(rune, encoded.data()))));
  return utf8proc_codepoint_valid(rune);
}

}  // namespace

// number = [ 0x | 0o | 0b ] digits [ . digits ] [ ( e | p ) [ + | - ] digits ]
Number read_number(std::string_view text) {
  const auto peek = [&](size_t at) { return at < text.size() ? text[at] : '\0'; };
  const size_t prefix_kind =
      text[0] == '0' ? std::string_view("box").find(lower(peek(1))) : std::string_view::npos;
  const size_t prefix = prefix_kind != std::string_view::npos ? 2 : 0;
  int base = prefix != 0 ? std::array{2, 8, 16}[prefix_kind] : 10;

  size_t length = prefix;
  const auto skip_digits = [&](int limit) {
    while (digit_value(peek(length)) < limit || peek(length) == '_') ++length;
  };
  skip_digits(std::max(base, 10));
  const bool has_point = peek(length) == '.';
  if (has_point) {
    ++length;
    skip_digits(std::max(base, 10));
  }
  const char exponent = lower(peek(length));
  const bool has_exponent = exponent == 'e' || exponent == 'p';
  if (has_exponent) {
    length += peek(length + 1) == '+' || peek(length + 1) == '-' ? 2 : 1;
    skip_digits(10);
  }

  text = text.substr(0, length);
  if (!underscores_are_placed_well(text, base, prefix)) return malformed(length, LexicalFault::Number);
  std::string joined;
  std::string_view digits = text.substr(prefix);
  if (digits.contains('_')) digits = joined = replace_all(digits, "_", "");
  if (!has_point && !has_exponent) {
    if (prefix == 0 && text[0] == '0') base = 8;
    return integer_value(digits, base, length);
  }
  if (base < 10 || (base == 16) != (exponent == 'p')) return malformed(length, LexicalFault::Number);
  return float_value(digits, base, length);
}

std::optional<std::string> unquote(std::string_view literal) {
  constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";
  std::string out;
  for (std::string_view rest = literal.substr(1, literal.size() - 2); !rest.empty();) {
    if (rest[0] == '\\') {
      rest.remove_prefix(1);
      if (!read_escape(rest, literal[0], out)) return std::nullopt;
      continue;
    }
    utf8proc_int32_t rune = 0;
    const auto size = utf8proc_iterate(bytes_of(rest).data(), std::ssize(rest), &rune);
    out += size > 0 ? rest.substr(0, static_cast<size_t>(size)) : kReplacementCharacter;
    rest.remove_prefix(size > 0 ? static_cast<size_t>(size) : 1);
  }
  return out;
}

std::optional<uint32_t> character_value(std::string_view literal) {
  const std::optional<std::string> text = unquote(literal);
  if (!text || text->empty()) return std::nullopt;
  utf8proc_int32_t rune = 0;
  if (utf8proc_iterate(bytes_of(*text).data(), std::ssize(*text), &rune) != std::ssize(*text))
    return std::nullopt;
  return static_cast<uint32_t>(rune);
}

}  // namespace nine
