// What can still be wrong once a statement has its form.
#pragma once

#include "syntax/statement.h"
#include "target/amd64/lowered.h"

namespace nine::amd64 {

void check_immediate(const Statement& statement, const Operand& immediate, const Context& context,
                     const Lowered& lowered);

void check_suffixes(const Statement& statement, const Context& context, const Lowered& lowered);

// Turns AX into AL where a byte is meant, decides on the REX prefix that SIB and its kin need,
// and checks that the encoding names the registers that were written.
void resolve_byte_registers(const Statement& statement, const Context& context, Lowered& lowered);

void check_gather(const Statement& statement, const Lowered& lowered);

void report_pitfall(const Statement& statement, const Context& context, const Rule& rule);

}  // namespace nine::amd64
