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

class Threader {
 public:
  explicit Threader(std::span<Statement> statements) : statements_(statements) {}

  // A branch into an endless loop of jumps becomes a branch to itself. The order matters there: a
  // JMP that has become one ends the chains of later branches.
  BranchTarget follow(BranchTarget self, BranchTarget target, Location location) {
    chain_.clear();
    while (statements_[target.statement].mnemonic == Mnemonic::Jmp) {
      const Operand* jump = branch_operand(statements_[target.statement]);
      if (jump == nullptr ||
          (target.statement < self.statement && jump->target().statement == target.statement))
        break;
      // In a loop, the middle of the chain soon comes round again.
      if (!chain_.empty() && jump == chain_[chain_.size() / 2]) return self;
      chain_.push_back(&statements_[target.statement].last());
      if (chain_.size() == kLongestChain) {
        fail(location,
             fmt::format("this branch starts a chain of {} jumps, which Go's assembler takes for a loop",
                         kLongestChain),
             "branch straight to the end of the chain");
      }
      target = jump->target();
    }
    for (Operand* link : chain_) *link = Operand::branch(target, link->location);
    return target;
  }

 private:
  std::span<Statement> statements_;
  std::vector<Operand*> chain_;
};

}  // namespace

void thread_jumps(const Function& function) {
  Threader threader(function.statements);
  auto settled = function.settled_branches.begin();
  for (uint32_t index = 0; index < function.statements.size(); ++index) {
    if (Operand* const branch = branch_operand(function.statements[index]))
      *branch =
          Operand::branch(threader.follow({index}, branch->target(), branch->location), branch->location);
    for (; settled != function.settled_branches.end() && settled->self.statement == index; ++settled)
      settled->target = threader.follow(settled->self, settled->target, settled->location);
  }
}

}  // namespace nine
