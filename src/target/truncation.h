// Go's assembler cuts a constant down to the size of its field without a word.
#pragma once

#include "source/diagnostics.h"
#include "support/bytes.h"
#include "syntax/statement.h"

namespace nine {

[[gnu::cold]] void report_truncation(const Operand& constant, int bits, const Statement& statement,
                                     Diagnostics& diagnostics);

// A field holds a signed or an unsigned number of its size.
inline void check_fits(const Operand& constant, int bits, const Statement& statement,
                       Diagnostics& diagnostics) {
  if (fits_unsigned(constant.value, bits) || fits_signed(constant.value, bits)) return;
  if (constant.is_complement() && fits_unsigned(~constant.value, bits)) return;
  report_truncation(constant, bits, statement, diagnostics);
}

// The same for a number that is stored as a float32.
void check_fits_float32(const Operand& constant, const Statement& statement, Diagnostics& diagnostics);

}  // namespace nine
