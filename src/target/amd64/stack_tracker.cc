#include "target/amd64/stack_tracker.h"

#include <fmt/format.h>

#include <array>

#include "source/limits.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/registers.h"
#include "target/amd64/select.h"

namespace nine::amd64 {
namespace {

constexpr int64_t kDeepestPop = -10'000;  // Go refuses more.

int64_t adjustment_of(const Statement& statement) {
  if (statement.count != 1 || statement[0].kind != OperandKind::Integer || statement[0].value == 0 ||
      !fits_signed(statement[0].value, 32) || statement.suffix != 0) {
    fail(statement.place.location, "ADJSP takes one 32-bit constant, which is not zero");
  }
  return statement[0].value;
}

// The runtime cannot unwind through a function that sets SP in a way that is not tracked. Go
// counts any last operand, but a lone one only if it is written.
bool sets_sp(const Statement& statement) {
  if (statement.count == 0 || !statement.last().is(kSP)) return false;
  if (statement.count > 1) return statement.mnemonic != op::CMPL && statement.mnemonic != op::CMPQ;
  return statement.mnemonic == Mnemonic::Jmp || statement.mnemonic == Mnemonic::Call ||
         access_to(statement, 0).writes;
}

}  // namespace

void StackTracker::add(const Statement& statement) {
  for (Operand& operand : statement.operands()) rebase(operand);
  switch (statement.mnemonic) {
    case op::PUSHQ:
    case op::PUSHFQ: grow(statement, kWordSize); break;
    case op::POPQ:
    case op::POPFQ: pop(statement, kWordSize); break;
    case op::PUSHW:
    case op::PUSHFW: grow(statement, 2); break;
    case op::POPW:
    case op::POPFW: pop(statement, 2); break;
    case op::ADJSP: grow(statement, adjustment_of(statement)); break;
    case Mnemonic::Ret: add_return(statement); break;
    default:
      if (sets_sp(statement)) code_.facts.writes_sp = true;
      emitter_.emit(statement);
  }
}

void StackTracker::rebase(Operand& operand) const {
  if (operand.anchor != Anchor::FP && operand.anchor != Anchor::SP) return;
  const int64_t distance =
      operand.anchor == Anchor::FP ? depth_ + kWordSize : depth_ - (frame_.saves_bp ? kWordSize : 0);
  operand.value =
      static_cast<int64_t>(static_cast<uint64_t>(operand.value) + static_cast<uint64_t>(distance));
}

// POP finds its address with the SP that it leaves, and Go gives it the offset from the one before.
void StackTracker::pop(const Statement& statement, int64_t bytes) {
  if (statement.count == 1 && (statement[0].anchor == Anchor::FP || statement[0].anchor == Anchor::SP)) {
    context_.diagnostics.miscompilation(
        {statement[0].location, fmt::format("Go's assembler makes this POP store {} bytes too high", bytes),
         "pop into a register, and move that"},
        statement.place.location);
  }
  grow(statement, -bytes);
}

void StackTracker::grow(const Statement& statement, int64_t bytes) {
  if (depth_ == frame_.size()) last_departure_ = statement.place.location;
  depth_ += bytes;
  emitter_.emit(statement);
  record_growth(bytes, statement.place.location);
}

void StackTracker::record_growth(int64_t bytes, Location where) {
  recorded_depth_ += bytes;
  if (is_trusted_ &&
      (recorded_depth_ < kDeepestPop || std::cmp_greater(recorded_depth_, limits::kFrameBytes))) {
    fail(where, fmt::format("the stack would be {} bytes deep here", recorded_depth_));
  }
  code_.stack_depths.push_back({code_.next_step(), static_cast<int32_t>(recorded_depth_)});
}

void StackTracker::add_return(const Statement& statement) {
  check_balance(statement);
  const bool jumps =
      statement.count == 1 &&
      (statement[0].kind == OperandKind::Callee ||
       (statement[0].kind == OperandKind::Register && context_.platform.release->returns_through_registers));
  if (statement.count > 0 && !jumps) {
    fail(statement[0].location, "RET takes no operand, or a function to jump to",
         "results are stored to name+offset(FP) before it");
  }
  const Location where = statement.place.location;
  if (frame_.locals != 0) {
    std::array size = {Operand::integer(-frame_.locals)};
    emitter_.emit(statement.with(op::ADJSP, size));
    record_growth(-frame_.locals, where);
  }
  if (frame_.saves_bp) {
    std::array bp = {Operand::of(kBP)};
    emitter_.emit(statement.with(op::POPQ, bp));
    record_growth(-kWordSize, where);
  }
  emitter_.emit(statement.with(jumps ? Mnemonic::Jmp : Mnemonic::Ret, statement.operands()));
  if (frame_.size() != 0)
    record_growth(frame_.size(), where);  // What follows is reached with the frame in place.
}

void StackTracker::check_balance(const Statement& statement) {
  const int64_t excess = depth_ - frame_.size();
  if (excess == 0 || !is_trusted_) return;
  throw Problem{
      statement.place.location,
      excess > 0
          ? fmt::format("unbalanced PUSH and POP: {} pushed bytes are still on the stack at this RET", excess)
          : fmt::format("unbalanced PUSH and POP: {} more bytes are popped than pushed before this RET",
                        -excess),
      "they are counted in the order of the text, not along branches; locals in the frame need no such care",
      {{last_departure_, excess > 0 ? "this has no matching POP" : "this has no matching PUSH"}}};
}

}  // namespace nine::amd64
