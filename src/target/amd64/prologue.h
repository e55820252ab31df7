// The code that the assembler adds around a function's own: the stack check, the making of the
// frame, and at the very end the call that grows the stack and starts again.
#pragma once

#include <initializer_list>

#include "target/amd64/expander.h"
#include "target/amd64/frame.h"
#include "target/amd64/stack_tracker.h"

namespace nine::amd64 {

class Prologue {
 public:
  Prologue(const Context& context, const Statement& text, const Frame& frame, Code& code, Expander& expander,
           StackTracker& stack)
      : context_(context), text_(text), frame_(frame), code_(code), expander_(expander), stack_(stack) {}

  void add_entry();
  void add_stack_growth();

  // Where PUSHQ BP is, if the frame saves it.
  uint32_t push_step() const { return push_step_; }

 private:
  void add(Mnemonic mnemonic, std::initializer_list<Operand> operands = {});
  void call(std::string_view function);
  void set_pcdata(int64_t table, int64_t value);
  void call_hook();
  void check_stack();
  bool needs_context() const { return (text_[1].value & flag::kNeedsContext) != 0; }

  const Context& context_;
  const Statement& text_;
  const Frame& frame_;
  Code& code_;
  Expander& expander_;
  StackTracker& stack_;
  uint32_t check_mark_ = 0;
  uint32_t growth_mark_ = 0;
  uint32_t push_step_ = Code::kNoStep;
};

}  // namespace nine::amd64
