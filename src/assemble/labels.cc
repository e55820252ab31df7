#include "assemble/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "support/text.h"

namespace nine {
namespace {

BranchTarget count_to_target(const Operand& relative, std::span<const uint32_t> ordinals, size_t index) {
  const uint64_t ordinal = ordinals[index] + static_cast<uint64_t>(relative.value);
  if (ordinal >= ordinals.back()) {
    fail(relative.location, "this branch leaves the function",
         fmt::format("n(PC) counts statements, not bytes: here n can be from -{} to {}", ordinals[index],
                     ordinals.back() - 1 - ordinals[index]));
  }
  // No statement counts for less than one, so the target is no further away than this.
  const auto reach = static_cast<size_t>(std::abs(relative.value));
  const auto near =
      ordinals.first(std::min(index + reach + 1, ordinals.size())).subspan(index - std::min(index, reach));
  const uint32_t* statement = &*(std::ranges::upper_bound(near, ordinal) - 1);
  return {static_cast<uint32_t>(statement - ordinals.data()), static_cast<uint32_t>(ordinal - *statement)};
}

void refuse_end(const Statement& target, Location branch) {
  if (target.mnemonic == Mnemonic::End) fail(branch, "this branch goes to END, which is no instruction");
}

}  // namespace

void Labels::attach_pending(BranchTarget target) {
  by_name_.pad_to(names_.size());
  std::optional<Problem> repeated;
  for (const Pending& label : pending_) {
    if (const Definition* earlier = find(label.name)) {
      repeated = {label.location,
                  fmt::format("this function already has a label {}", names_.as_typed(label.name)),
                  "a label inside a macro is defined by each call; pass its name as an argument",
                  {{earlier->location, "it is here"}}};
      if (!Sources::is_expanded(label.location)) repeated->fix.clear();
      continue;
    }
    by_name_[std::to_underlying(label.name)] = {function_, target, label.location};
    defined_.push_back(label.name);
    hides_register_ |= names_.register_named(label.name) != Register::None;
  }
  pending_.clear();
  if (repeated) throw std::move(*repeated);
}

void Labels::start_function() {
  ++function_;
  defined_.clear();
  hides_register_ = false;
}

const Labels::Definition* Labels::find(NameId name) const {
  const size_t index = std::to_underlying(name);
  return index < by_name_.size() && by_name_[index].function == function_ ? &by_name_[index] : nullptr;
}

void Labels::resolve(std::span<const Statement> statements, std::span<const uint32_t> ordinals,
                     size_t index) const {
  const Statement& statement = statements[index];
  if (hides_register_) check_register_target(statement);
  for (Operand& operand : statement.operands()) {
    if (operand.kind != OperandKind::Label && operand.kind != OperandKind::Relative) continue;
    if (statement.mnemonic == Mnemonic::Call && operand.kind == OperandKind::Label &&
        find(operand.name) == nullptr) {
      const std::string name = names_.as_typed(operand.name);
      fail(operand.location, "a function needs (SB) after its name",
           fmt::format("write {}{}(SB)", name.contains("·") ? "" : "·", name));
    }
    const BranchTarget target =
        operand.kind == OperandKind::Label ? find_target(operand) : count_to_target(operand, ordinals, index);
    refuse_end(statements[target.statement], operand.location);
    operand = Operand::branch(target, operand.location);
  }
}

void Labels::resolve(std::span<const Statement> statements, SettledBranch& branch) const {
  branch.target = find_target({.name = branch.label, .location = branch.location});
  refuse_end(statements[branch.target.statement], branch.location);
}

BranchTarget Labels::find_target(const Operand& label) const {
  const Definition* definition = find(label.name);
  if (definition == nullptr) fail_undefined(label);
  if (label.value != 0)
    fail(label.location, "a label cannot have an offset", "put another label at the target");
  return definition->target;
}

// JMP R8 goes through the register, even beside a label R8.
void Labels::check_register_target(const Statement& statement) const {
  if (statement.count == 0 || statement.last().kind != OperandKind::Register ||
      !names_.vocabulary().takes_label(statement.mnemonic))
    return;
  for (const NameId name : defined_) {
    if (names_.register_named(name) != statement.last().reg) continue;
    diagnostics_.miscompilation(
        {statement.last().location,
         fmt::format("{} is a register's name, so this does not go to the label", names_.text(name)),
         "give the label another name",
         {{find(name)->location, "the label is here"}}},
        statement.place.location);
  }
}

void Labels::fail_undefined(const Operand& label) const {
  const std::string name = names_.as_typed(label.name);
  Problem problem{label.location, fmt::format("this function has no label {}", name)};
  const size_t index = std::to_underlying(label.name);
  if (const Pending* last = std::ranges::find(pending_, label.name, &Pending::name); last != pending_.end()) {
    problem.notes.push_back({last->location, "no instruction follows this one"});
    problem.fix = "put RET or another instruction after the label";
    throw std::move(problem);
  }
  NearestName nearest(name);
  for (const NameId other : defined_) nearest.offer(names_.text(other));
  if (names_.text(label.name).contains('.') || label.linkage == Linkage::Static) {
    problem.fix = "a function needs (SB) after its name";
  } else if (const Register reg = names_.vocabulary().find_foreign_register(name);
             nearest.best().empty() && reg != Register::None) {
    problem.fix = fmt::format("Go's name for that register is {}", names_.vocabulary().register_name(reg));
  } else if (!nearest.best().empty()) {
    problem.fix = fmt::format("did you mean {}?", nearest.best());
  } else if (index < by_name_.size() && by_name_[index].function != 0) {
    problem.notes.push_back({by_name_[index].location, "this one belongs to another function"});
  }
  throw std::move(problem);
}

}  // namespace nine
