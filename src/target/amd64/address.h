// Memory operands. By now FP and pseudo-SP offsets count from the hardware's SP.
#pragma once

#include "support/bytes.h"
#include "syntax/statement.h"
#include "target/amd64/lowered.h"
#include "target/amd64/registers.h"

namespace nine::amd64 {

void lower_unusual_address(const Statement& statement, const Operand& operand, const Context& context,
                           Lowered& lowered);

// Sets the instruction's address, segment and displacement reference.
inline void lower_address(const Statement& statement, const Operand& operand, const Context& context,
                          Lowered& lowered) {
  const bool has_index = operand.index != Register::None;
  const bool has_usual_index =
      bank_of(operand.index) == Bank::General && operand.index != kSP && operand.scale != 0;
  lowered.inst.rm_is_memory = true;
  if (operand.anchor != Anchor::None || bank_of(operand.reg) != Bank::General ||
      has_index != has_usual_index || !fits_signed(operand.value, 32)) {
    lower_unusual_address(statement, operand, context, lowered);
    return;
  }
  lowered.inst.address = {static_cast<int32_t>(operand.value), number_of(operand.reg),
                          has_index ? number_of(operand.index) : Address::kNone,
                          static_cast<uint8_t>(std::countr_zero(operand.scale | 8U))};
}

}  // namespace nine::amd64
