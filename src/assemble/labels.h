#pragma once

#include <cstdint>
#include <span>

#include "source/diagnostics.h"
#include "support/buffer.h"
#include "syntax/names.h"
#include "syntax/statement.h"
#include "target/code.h"

namespace nine {

// The labels of one function. A label stands for the next statement, which for one at the end of
// a function is the TEXT of the function after it.
class Labels {
 public:
  Labels(const Names& names, Diagnostics& diagnostics) : names_(names), diagnostics_(diagnostics) {}

  void add_pending(const Operand& label) { pending_.push_back({label.name, label.location}); }
  void drop_pending() { pending_.clear(); }
  bool has_pending() const { return !pending_.empty(); }

  // Gives the pending labels to a statement. Throws a Problem for one that is taken.
  void attach_pending(BranchTarget target);

  // Turns the statement's label or n(PC) into a Branch, or throws a Problem.
  void resolve(std::span<const Statement> statements, std::span<const uint32_t> ordinals, size_t index) const;
  void resolve(std::span<const Statement> statements, SettledBranch& branch) const;

  // Whether a label has a register's name, so that `resolve` must see every statement.
  bool hides_register() const { return hides_register_; }

  // Forgets all but the pending labels.
  void start_function();

 private:
  struct Pending {
    NameId name;
    Location location;
  };

  struct Definition {
    uint32_t function = 0;  // Older definitions are left in place, and do not count.
    BranchTarget target{};
    Location location = Location::None;
  };

  const Definition* find(NameId name) const;
  BranchTarget find_target(const Operand& label) const;
  void check_register_target(const Statement& statement) const;
  [[noreturn]] void fail_undefined(const Operand& label) const;

  const Names& names_;
  Diagnostics& diagnostics_;
  Buffer<Definition> by_name_;
  Buffer<NameId> defined_;
  Buffer<Pending> pending_;
  uint32_t function_ = 1;
  bool hides_register_ = false;
};

}  // namespace nine
