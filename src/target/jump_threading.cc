#include "target/jump_threading.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "source/diagnostics.h"

namespace nine {
namespace {

// Go takes a chain this long for a loop, and makes its first branch jump to itself.
constexpr size_t kLongestChain = 5000;

Operand* branch_operand(const Statement& statement) {
  return statement.count > 0 && statement.last().kind == OperandKind::Branch ? &statement.last() : nullptr;
}

}  // namespace

// A branch into an endless loop of jumps becomes a branch to itself. The order matters there: a
// JMP that has become one ends the chains of later branches.
void thread_jumps(std::span<Statement> statements) {
  std::vector<Operand*> chain;
  for (size_t index = 0; index < statements.size(); ++index) {
    Operand* const branch = branch_operand(statements[index]);
    if (branch == nullptr) continue;
    const auto next_jump = [&](const Operand& from) -> Operand* {
      const size_t target = from.target().statement;
      Operand* jump =
          statements[target].mnemonic == Mnemonic::Jmp ? branch_operand(statements[target]) : nullptr;
      return jump != nullptr && target < index && jump->value == from.value ? nullptr : jump;
    };

    chain.assign(1, branch);
    bool is_endless = false;
    for (Operand* jump = next_jump(*branch); jump != nullptr; jump = next_jump(*jump)) {
      // In a loop, the middle of the chain soon comes round again.
      is_endless = jump == chain[chain.size() / 2];
      if (is_endless) break;
      chain.push_back(jump);
      if (chain.size() > kLongestChain) {
        fail(branch->location,
             fmt::format("this branch starts a chain of {} jumps, which Go's assembler takes for a loop",
                         kLongestChain),
             "branch straight to the end of the chain");
      }
    }
    if (is_endless) {
      branch->value = static_cast<int64_t>(index);
    } else {
      for (Operand* link : chain) link->value = chain.back()->value;
    }
  }
}

}  // namespace nine
