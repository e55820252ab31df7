#pragma once

#include "source/diagnostics.h"
#include "syntax/statement.h"
#include "target/amd64/lowered.h"

namespace nine::amd64 {

// Why no rule takes a statement's operands: the usual mistake that it is, or else the forms that exist.
[[gnu::cold]] Problem explain_mismatch(const Statement& statement, const Context& context);

}  // namespace nine::amd64
