#include "syntax/cursor.h"

#include <fmt/format.h>

#include "support/text.h"
#include "syntax/advice.h"
#include "syntax/literals.h"

namespace nine {
namespace {

std::string describe(const Token& token, const Names& names) {
  switch (token.kind) {
    case TokenKind::Newline:
    case TokenKind::EndOfFile: return "the end of the line";
    case TokenKind::Semicolon: return "';'";
    case TokenKind::Name: return names.as_typed(token.name());
    case TokenKind::Integer: return "an integer";
    case TokenKind::Float: return "a floating-point number";
    case TokenKind::Character: return "a character";
    case TokenKind::String: return "a string";
    case TokenKind::ShiftLeft: return "'<<'";
    case TokenKind::ShiftRight: return "'>>'";
    case TokenKind::Arrow: return "'->'";
    case TokenKind::Rotate: return "'@>'";
    default: return fmt::format("'{}'", static_cast<char>(TokenKind{token.kind}));
  }
}

}  // namespace

std::string Cursor::literal_text(const Token& token) const {
  const std::string_view text = sources.text_at(token.location).substr(0, token.value);
  if (!text.contains(kMiddleDot) && !text.contains(kDivisionSlash)) return std::string(text);
  diagnostics.miscompilation(
      {token.location, "Go's assembler turns · into . and ∕ into / even between quotes",
       R"(write \u00b7 for · and \u2215 for ∕, or write the . or / itself)"},
      statement);
  return replace_all(replace_all(text, kMiddleDot, "."), kDivisionSlash, "/");
}

void Cursor::fail_expecting(std::string_view wanted, std::string fix) const {
  if (at->kind == TokenKind::Malformed) throw explain_malformed(*at, sources);
  if (at->is('#')) fix = "a directive must start its line, and comments start with //";
  if (at->is('\\')) fix = "\\ continues only a #define; check that the line above it ends in one too";
  fail(at->location, fmt::format("expected {}, found {}", wanted, describe(*at, names)), std::move(fix));
}

}  // namespace nine
