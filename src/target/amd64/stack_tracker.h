// Follows the depth of the stack, to give FP and the pseudo SP their hardware offsets and each
// RET its epilogue. Like Go, it counts PUSH, POP and ADJSP in the order of the text, whatever the
// branches do, and nothing else.
#pragma once

#include <cstdint>
#include <vector>

#include "target/amd64/emitter.h"
#include "target/amd64/frame.h"
#include "target/amd64/lowered.h"

namespace nine::amd64 {

class StackTracker {
 public:
  StackTracker(const Context& context, const Frame& frame, Code& code, Emitter& emitter)
      : context_(context), frame_(frame), code_(code), emitter_(emitter) {}

  // Passes a statement on to the emitter.
  void add(const Statement& statement);

  // Tells the runtime's table that the stack is this much deeper after the last step.
  void record_growth(int64_t bytes, Location where);

  // After an error the count may be off, and would only cause more.
  void distrust_depth() { is_trusted_ = false; }

 private:
  void rebase(Operand& operand) const;
  void pop(const Statement& statement, int64_t bytes);
  void grow(const Statement& statement, int64_t bytes);
  void add_return(const Statement& statement);
  void check_balance(const Statement& statement);

  const Context& context_;
  const Frame& frame_;
  Code& code_;
  Emitter& emitter_;
  int64_t depth_ = 0;
  int64_t recorded_depth_ = 0;  // The same, except inside an epilogue or the call of morestack.
  bool is_trusted_ = true;
  Location last_departure_ = Location::None;  // The statement that last left the frame's own depth.
};

}  // namespace nine::amd64
