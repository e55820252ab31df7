#include "target/amd64/got_register.h"

#include <algorithm>
#include <vector>

#include "target/amd64/mnemonics.h"
#include "target/amd64/registers.h"
#include "target/amd64/select.h"

namespace nine::amd64 {
namespace {

bool is_r15(Register reg) { return reg == kR15 || reg == make_register(Bank::Byte, number_of(kR15)); }

// LEAQ loads into its own destination, and calls and jumps need no register.
bool overwrites_r15(const Statement& statement, const Context& context) {
  if (statement.mnemonic < Mnemonic::FirstOfTarget || statement.mnemonic == op::LEAQ) return false;
  return std::ranges::any_of(statement.operands(),
                             [&](const Operand& operand) { return context.symbols.is_external(operand); });
}

// The old value of the last operand does not matter to these, though the CPU's tables say that it is read.
bool ignores_destination(const Statement& statement) {
  constexpr std::array kScans = {op::BSFW, op::BSFL, op::BSFQ, op::BSRW, op::BSRL, op::BSRQ};
  return std::ranges::count(kScans, statement.mnemonic) > 0;
}

bool clears_register(const Statement& statement) {
  return (statement.mnemonic == op::XORL || statement.mnemonic == op::XORQ) && statement.count == 2 &&
         statement[0].kind == OperandKind::Register && statement[1].is(statement[0].reg);
}

struct Use {
  const Operand* read = nullptr;
  bool is_written = false;
};

Use use_of_r15(const Statement& statement) {
  Use use;
  for (size_t i = 0; i < statement.count; ++i) {
    const Operand& operand = statement[i];
    if (!is_r15(operand.reg) && !is_r15(operand.index)) continue;
    Access access = operand.kind == OperandKind::Register ? access_to(statement, i) : Access{true, false};
    if (clears_register(statement) || (&operand == &statement.last() && ignores_destination(statement)))
      access.reads = false;
    if (access.reads) use.read = &operand;
    use.is_written |= access.writes;
  }
  return use;
}

}  // namespace

void check_got_register(const Function& function, const Context& context) {
  const std::span<const Statement> statements = function.statements;
  // For each statement that R15's lost value can reach, the one that lost it.
  std::vector<const Statement*> lost_at(statements.size());
  std::vector<size_t> work;
  const auto reach = [&](size_t index, const Statement* cause) {
    if (index == statements.size() || lost_at[index] != nullptr) return;
    lost_at[index] = cause;
    work.push_back(index);
  };
  for (size_t index = statements.size(); index-- > 0;) {
    if (overwrites_r15(statements[index], context)) reach(index, &statements[index]);
  }

  while (!work.empty()) {
    const size_t index = work.back();
    work.pop_back();
    const Statement& statement = statements[index];
    const Use use = use_of_r15(statement);
    if (use.read != nullptr) {
      throw Problem{use.read->location,
                    "with -dynlink, R15 is overwritten by the use of a global symbol, and read here",
                    "use another register, or load the symbol's address with LEAQ",
                    {{lost_at[index]->place.location, "this loads the symbol's address into R15"}}};
    }
    if (use.is_written) continue;
    if (statement.count > 0 && statement.last().kind == OperandKind::Branch)
      reach(statement.last().target().statement, lost_at[index]);
    if (statement.mnemonic != Mnemonic::Jmp && statement.mnemonic != Mnemonic::Ret)
      reach(index + 1, lost_at[index]);
  }
}

}  // namespace nine::amd64
