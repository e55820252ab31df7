// Chooses the one instruction that a statement stands for.
#pragma once

#include <array>

#include "release/release.h"
#include "syntax/statement.h"
#include "target/amd64/lowered.h"
#include "target/amd64/rule.h"

namespace nine::amd64 {

using Classes = std::array<OperandClass, kMaxOperands>;

Classes classify_operands(const Statement& statement);

// The first rule that takes these operands, or null.
const Rule* find_rule(const Statement& statement, const Classes& classes, const Release& release);

// Throws a Problem if no instruction fits. Where an instruction takes a byte of AX, the operand
// is changed to AL, and so on.
void select(const Statement& statement, const Context& context, Lowered& lowered);

struct Access {
  bool reads;
  bool writes;
};

// What an instruction does to the register that one of its operands names.
Access access_to(const Statement& statement, size_t position);

}  // namespace nine::amd64
