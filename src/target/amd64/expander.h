// Rewrites the statements that are not one instruction as written: thread-local storage,
// addresses and floats as constants, and symbols under -dynlink.
#pragma once

#include "target/amd64/lowered.h"
#include "target/amd64/stack_tracker.h"

namespace nine::amd64 {

// The bytes of the float that an instruction takes as its first operand; 0 if it takes none.
size_t float_width(Mnemonic mnemonic);

class Expander {
 public:
  Expander(const Context& context, StackTracker& next) : context_(context), next_(next) {}

  // Passes on the one or more statements that this one becomes.
  void add(Statement statement);

 private:
  bool expand_tls(Statement& statement);
  void load_tls_base(const Statement& statement);
  bool drops_branch(const Statement& statement) const;
  static void rewrite_target(Statement& statement);
  void rewrite_address(Statement& statement) const;
  void rewrite_float(Statement& statement) const;
  bool expand_through_got(const Statement& statement);
  void load_address_from_got(const Statement& statement);

  const Context& context_;
  StackTracker& next_;
};

}  // namespace nine::amd64
