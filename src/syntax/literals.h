// The values of numbers and quoted text, by the rules of the Go language.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/token.h"

namespace nine {

inline constexpr std::string_view kMiddleDot = "·";
inline constexpr std::string_view kDivisionSlash = "∕";

// The value of each character as a digit; 16 if it is none.
inline constexpr auto kDigitValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(16);
  for (uint8_t digit = 0; digit < 10; ++digit) values['0' + digit] = digit;
  for (uint8_t letter = 0; letter < 6; ++letter) values['a' + letter] = values['A' + letter] = 10 + letter;
  return values;
}();

// The common case: a whole word of decimal or hexadecimal digits, too short to overflow.
inline std::optional<uint64_t> read_simple_integer(std::string_view word) {
  uint64_t base = 10;
  if (word[0] == '0' && word.size() > 1) {
    if (word[1] != 'x' || word.size() == 2) return std::nullopt;
    word.remove_prefix(2);
    base = 16;
  }
  if (word.size() > 16) return std::nullopt;
  uint64_t value = 0;
  for (const char c : word) {
    const uint8_t digit = kDigitValues[static_cast<uint8_t>(c)];
    if (digit >= base) return std::nullopt;
    value = (value * base) + digit;
  }
  return value;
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
