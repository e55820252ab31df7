#include "target/truncation.h"

#include <fmt/format.h>

#include <cmath>

namespace nine {

void report_truncation(const Operand& constant, int bits, const Statement& statement,
                       Diagnostics& diagnostics) {
  const uint64_t kept = static_cast<uint64_t>(constant.value) & ((uint64_t{1} << bits) - 1);
  diagnostics.miscompilation(
      {constant.location, fmt::format("{:#x} does not fit in {} bits", constant.value, bits),
       fmt::format("Go's assembler keeps only ${:#x}; write that, or use a wider size", kept)},
      statement.place.location);
}

void check_fits_float32(const Operand& constant, const Statement& statement, Diagnostics& diagnostics) {
  if (!std::isinf(static_cast<float>(constant.real()))) return;
  diagnostics.miscompilation(
      {constant.location, "this number is too large for a float32",
       "Go's assembler stores an infinity; use a float64, or write the bits as an integer"},
      statement.place.location);
}

}  // namespace nine
