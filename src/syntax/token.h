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
  BuildComment,  // //go:build
  Name,          // `value` is the NameId.
  Integer,       // `value` is the number.
  Float,         // `value` is its bits.
  Character,     // `value` is the length of the literal, as for String.
  String,
  ShiftLeft,
  ShiftRight,
  Arrow,      // ->
  Rotate,     // @>
  Parameter,  // In a macro's body; `value` is its number.
  Malformed,  // `value` is a LexicalFault. It is an error only where the parser meets it.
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

// The small fields are bits of one word. As separate bytes, a token that is changed and then
// copied would wait for the stores to reach the cache.
struct Token {
  uint64_t value = 0;
  Location location : 32 = Location::None;
  TokenKind kind : 8 = TokenKind::EndOfFile;
  bool is_plain : 8 = true;  // A name without · or ∕, or an integer in simple decimal.
  uint64_t depth : 16 = 0;   // Of the macro expansions that it came through.

  NameId name() const { return static_cast<NameId>(value); }
  NameId name_or_none() const { return static_cast<NameId>(kind == TokenKind::Name ? value : 0); }
  bool is(char c) const { return kind == mark(c); }
  bool is(NameId id) const { return kind == TokenKind::Name && name() == id; }
  bool ends_statement() const { return kind <= TokenKind::EndOfFile; }
  bool ends_line() const { return kind == TokenKind::Newline || kind == TokenKind::EndOfFile; }
};
static_assert(sizeof(Token) == 16);

}  // namespace nine
