// The values of numbers and quoted text, by the rules of the Go language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/bytes.h"
#include "syntax/token.h"

namespace nine {

inline constexpr std::string_view kMiddleDot = "·";
inline constexpr std::string_view kDivisionSlash = "∕";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// What the quick readers give for text that they leave to read_number(). An optional would go
// through memory, which costs more here than the digits do.
inline constexpr uint64_t kNotSimple = ~uint64_t{0};

// Eight digits at once, of which the first is in the lowest byte.
template <uint64_t kBase>
[[gnu::always_inline]] inline uint64_t read_eight_digits(uint64_t text) {
  constexpr uint64_t kEach = 0x0101010101010101;
  const auto is_at_least = [](uint64_t bytes, char least) { return bytes + (kEach * (0x80 - least)); };
  const uint64_t digits = is_at_least(text, '0') & ~is_at_least(text, '9' + 1);
  const uint64_t folded = text | (kEach * 0x20);
  const uint64_t letters =
      kBase == 16 ? is_at_least(folded, 'a') & ~is_at_least(folded, 'f' + 1) & (kEach * 0x80) : 0;
  if (((digits | letters) & (kEach * 0x80)) != kEach * 0x80) return kNotSimple;
  uint64_t value = (text & (kEach * 15)) + (9 * (letters >> 7));
  value = ((value * kBase) + (value >> 8)) & 0x00ff00ff00ff00ff;
  value = ((value * kBase * kBase) + (value >> 16)) & 0x0000ffff0000ffff;
  return ((value * kBase * kBase * kBase * kBase) + (value >> 32)) & 0xffffffff;
}

// ASCII characters, too few to overflow, after which eight more bytes can be read.
template <uint64_t kBase>
[[gnu::always_inline]] inline uint64_t read_digits(std::string_view text) {
  const size_t first = ((text.size() - 1) % 8) + 1;
  const size_t missing = 8 * (8 - first);
  const uint64_t zeros = 0x3030303030303030 & ~(~uint64_t{0} << missing);
  constexpr uint64_t kShift = kBase == 16 ? uint64_t{1} << 32 : 100'000'000;
  uint64_t value = read_eight_digits<kBase>(load<uint64_t>(text.data()) << missing | zeros);
  for (size_t at = first; at < text.size(); at += 8) {
    const uint64_t low = read_eight_digits<kBase>(load<uint64_t>(&text[at]));
    if (value == kNotSimple || low == kNotSimple) return kNotSimple;
    value = (value * kShift) + low;
  }
  return value;
}

// The common case: a whole word of a file that is decimal or hexadecimal, and too short to overflow.
[[gnu::always_inline]] inline uint64_t read_simple_integer(std::string_view word) {
  if (word[0] != '0' || word.size() == 1) return word.size() <= 19 ? read_digits<10>(word) : kNotSimple;
  return word[1] == 'x' && word.size() > 2 && word.size() <= 18 ? read_digits<16>(word.substr(2))
                                                                : kNotSimple;
}

struct Number {
  size_t length;
  TokenKind kind;  // Integer, Float or Malformed.
  uint64_t value;
};

// Any number, at the start of `text`.
Number read_number(std::string_view text);

// The bytes that a string or character literal stands for; nothing if an escape is invalid.
std::optional<std::string> unquote(std::string_view literal);

// The one character that a character literal stands for.
std::optional<uint32_t> character_value(std::string_view literal);

}  // namespace nine
