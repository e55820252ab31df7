#include "target/amd64/prologue.h"

#include <algorithm>
#include <array>

#include "goobj/conventions.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/registers.h"

namespace nine::amd64 {
namespace {

// The stack pointer is never below this, so subtracting a smaller frame cannot wrap.
constexpr int32_t kBigFrame = 4096;
constexpr int64_t kStackGuardOffset = 16;  // In the runtime's g.

}  // namespace

void Prologue::add_entry() {
  if (frame_.checks_stack) {
    if (!context_.options.stack_check_hook.empty()) call_hook();
    check_stack();
  }
  if (frame_.saves_bp) {
    push_step_ = code_.next_step();
    add(op::PUSHQ, {Operand::of(kBP)});
    add(op::MOVQ, {Operand::of(kSP), Operand::of(kBP)});
  }
  if (frame_.locals != 0) add(op::ADJSP, {Operand::integer(frame_.locals)});
  if (frame_.size() != 0) code_.facts.prologue_end = code_.next_step() - 1;
}

void Prologue::call_hook() {
  if (needs_context()) add(op::PUSHQ, {Operand::of(kDX)});
  call(context_.options.stack_check_hook);
  if (needs_context()) add(op::POPQ, {Operand::of(kDX)});
}

// The runtime also asks for preemption through the guard. A preemption between the comparison and
// the call would clear that request and leave a needless growth, so that stretch is marked unsafe.
void Prologue::check_stack() {
  check_mark_ = code_.add_mark();
  growth_mark_ = code_.add_mark();
  code_.marks[check_mark_] = code_.next_step();
  add(op::MOVQ, {Operand::memory(kTLS), Operand::of(kR14)});

  const Operand guard = Operand::memory(kR14, kStackGuardOffset);
  const Operand scratch = Operand::of(kR12);
  const int32_t excess = frame_.size() - kSmallFrame;
  if (frame_.size() <= kBigFrame) {
    if (excess > 0) add(op::LEAQ, {Operand::memory(kSP, -excess), scratch});
    add(op::CMPQ, {excess > 0 ? scratch : Operand::of(kSP), guard});
    set_pcdata(goobj::kUnsafePointTable, goobj::kUnsafePoint);
  } else {
    add(op::MOVQ, {Operand::of(kSP), scratch});
    set_pcdata(goobj::kUnsafePointTable, goobj::kUnsafePoint);
    add(op::SUBQ, {Operand::integer(excess), scratch});
    add(op::JCS, {Operand::branch({growth_mark_})});
    add(op::CMPQ, {scratch, guard});
  }
  add(op::JLS, {Operand::branch({growth_mark_})});
  set_pcdata(goobj::kUnsafePointTable, goobj::kSafePoint);
}

// This runs before the frame exists, though it lies after the body, so the tables go back to
// their values at entry.
void Prologue::add_stack_growth() {
  if (!frame_.checks_stack) return;
  stack_.add({code_.last_place(text_.place.location), Mnemonic::Nop});
  stack_.record_growth(-frame_.size(), text_.place.location);
  set_pcdata(goobj::kStackMapTable, -1);
  code_.marks[growth_mark_] = code_.next_step();
  set_pcdata(goobj::kUnsafePointTable, goobj::kUnsafePoint);
  call(needs_context() ? "runtime.morestack" : "runtime.morestack_noctxt");
  set_pcdata(goobj::kUnsafePointTable, goobj::kSafePoint);
  add(Mnemonic::Jmp, {Operand::branch({check_mark_})});
}

void Prologue::add(Mnemonic mnemonic, std::initializer_list<Operand> operands) {
  std::array<Operand, 2> storage;
  std::ranges::copy(operands, storage.begin());
  expander_.add(text_.with(mnemonic, std::span(storage).first(operands.size())));
}

void Prologue::call(std::string_view function) {
  add(Mnemonic::Call, {Operand::symbol(context_.names.intern(function))});
}

void Prologue::set_pcdata(int64_t table, int64_t value) {
  add(Mnemonic::PcData, {Operand::integer(table), Operand::integer(value)});
}

}  // namespace nine::amd64
