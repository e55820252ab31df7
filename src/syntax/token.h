#pragma once

#include <cstdint>

#include "source/sources.h"
#include "syntax/statement.h"

namespace nine {

// A punctuation mark is its own character; `mark` gives its kind.
enum class TokenKind : uint8_t {
  Newline,
  Semicolon,
  EndOfFile,
  Name,       // `value` is the NameId.
  Integer,    // `value` is the number.
  Float,      // `value` is its bits.
  Character,  // `value` is the length of the literal, as for String.
  String,
  ShiftLeft,
  ShiftRight,
  Arrow,         // ->
  Rotate,        // @>
  BuildComment,  // //go:build
  SkippedLines,  // A comment that holds `value` line ends.
  Malformed,     // `value` is a LexicalFault. It is an error only where the parser meets it.
};

constexpr TokenKind mark(char c) { return static_cast<TokenKind>(c); }

enum class LexicalFault : uint8_t {
  Number,
  IntegerRange,
  FloatRange,
  OpenQuote,
  OpenComment,
  StrayCharacter
};

struct Token {
  uint64_t value = 0;
  Location location = Location::None;
  TokenKind kind = TokenKind::EndOfFile;
  uint8_t depth = 0;     // Of the macro expansions that it came through.
  bool is_plain = true;  // A name without · or ∕, or an integer in simple decimal.

  NameId name() const { return static_cast<NameId>(value); }
  bool is(char c) const { return kind == mark(c); }
  bool is(NameId id) const { return kind == TokenKind::Name && name() == id; }
  bool ends_statement() const { return kind <= TokenKind::EndOfFile; }
};
static_assert(sizeof(Token) == 16);

}  // namespace nine
