// The parser's cold half: works out what a wrong line was meant to be. Most wrong lines come from
// the habits of other assemblers, a missing #include, or a character that is hard to type.
#pragma once

#include <string>
#include <string_view>

#include "source/diagnostics.h"
#include "syntax/cursor.h"
#include "syntax/names.h"
#include "syntax/token.h"

namespace nine {

[[gnu::cold]] Problem explain_malformed(const Token& token, const Sources& sources);
[[gnu::cold]] Problem explain_unknown_mnemonic(const Token* word, const Names& names);
[[gnu::cold]] Problem explain_suffix(const Token* dot, const Names& names);
[[gnu::cold]] Problem explain_name_in_constant(const Token& name, const Names& names);
[[gnu::cold]] Problem explain_bare_pseudo_register(const Token& name, const Names& names);

// For these the cursor is on the token that does not fit.
[[gnu::cold]] Problem explain_name_without_anchor(const Token* name, const Cursor& cursor);
[[gnu::cold]] Problem explain_name_before_register(const Token& name, const Cursor& cursor);
[[noreturn, gnu::cold]] void fail_on_statement_start(const Cursor& cursor);
[[noreturn, gnu::cold]] void fail_after_operand(const Cursor& cursor);
[[noreturn, gnu::cold]] void fail_expecting_register(const Cursor& cursor);

// Fails unless an operand can start with the current token as an integer expression.
void check_start_of_offset(const Cursor& cursor);

}  // namespace nine
