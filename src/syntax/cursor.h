#pragma once

#include <span>
#include <string>
#include <string_view>

#include "source/diagnostics.h"
#include "source/sources.h"
#include "syntax/names.h"
#include "syntax/token.h"

namespace nine {

// A place in one statement's tokens, with what the grammar's rules need around it. The last
// token ends the statement and no rule takes it, so looking at the current one is always safe.
struct Cursor {
  const Sources& sources;
  Names& names;
  Diagnostics& diagnostics;
  const Token* at = nullptr;
  Location statement = Location::None;

  bool take(char c) {
    if (!at->is(c)) return false;
    ++at;
    return true;
  }

  void expect(char c) {
    if (!take(c)) fail_expecting(std::string{'\'', c, '\''});
  }

  bool at_operand_end() const { return at->ends_statement() || at->is(',') || at->is(':'); }

  Register register_at(const Token* token) const { return names.register_named(token->name_or_none()); }

  // The text of a string or character literal, with the marks that Go replaces in it replaced.
  std::string literal_text(const Token& token) const;

  [[noreturn, gnu::cold]] void fail_expecting(std::string_view wanted, std::string fix = {}) const;
};

}  // namespace nine
