#include "target/amd64/emitter.h"

#include <fmt/format.h>

#include <array>

#include "goobj/conventions.h"
#include "isa/amd64/encode.h"
#include "target/amd64/address.h"
#include "target/amd64/classify.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/select.h"
#include "target/truncation.h"

namespace nine::amd64 {

using goobj::RelocationKind;

namespace {

// The near and the far form, from the rule that fits a branch and those after it.
std::array<FormId, 2> branch_forms(std::span<const Rule> rules, size_t operand_count) {
  const bool has_far_form = rules.size() > 1 && accepts(rules[1], operand_count - 1, OperandClass::Branch);
  return {rules[0].form, rules[has_far_form ? 1 : 0].form};
}

}  // namespace

bool is_plain_branch(Mnemonic mnemonic) {
  const std::span<const Rule> rules = rules_for(mnemonic, 1);
  return !rules.empty() && rules[0].note == 0 && accepts(rules[0], 0, OperandClass::Branch);
}

size_t raw_width(Mnemonic mnemonic) {
  return (mnemonic == op::BYTE ? 1 : 0) | (mnemonic == op::WORD ? 2 : 0) | (mnemonic == op::LONG ? 4 : 0) |
         (mnemonic == op::QUAD ? 8 : 0);
}

void Emitter::emit(const Statement& statement) {
  if (!context_.tls.is_direct) mark_tls_sequence(statement);
  switch (statement.mnemonic) {
    case Mnemonic::Text: code_.begin_step(statement); break;
    case Mnemonic::Settled: break;
    case Mnemonic::Nop: emit_nothing(statement); break;
    case Mnemonic::FuncData: code_.add_funcdata(statement, context_.symbols.find(statement[1])); break;
    case Mnemonic::PcData:
      if (statement[0].value == goobj::kUnsafePointTable) unsafe_point_ = statement[1].value;
      code_.add_pcdata(statement.place, statement[0].value, statement[1].value);
      break;
    case Mnemonic::PcAlign:
    case Mnemonic::PcAlignMax:
      code_.begin_step(statement);
      layout_.add_padding(code_, code_.require_alignment(statement));
      break;
    case Mnemonic::Call:
    case Mnemonic::Jmp: emit_transfer(statement); break;
    case op::BYTE:
    case op::WORD:
    case op::LONG:
    case op::QUAD: emit_raw(statement, raw_width(statement.mnemonic)); break;
    case op::ADJSP: emit_stack_adjustment(statement); break;
    default:
      statement.count == 2 && statement[0].is(kTLS) ? emit_tls_base(statement) : emit_instruction(statement);
  }
}

// A goroutine that moved to another thread between MOVQ TLS, AX and the use of (AX)(TLS*1)
// would use the wrong thread's storage, so the runtime must not preempt it there.
void Emitter::mark_tls_sequence(const Statement& statement) {
  const bool is_unsafe =
      statement.count > 0 && statement[0].index == kTLS && unsafe_point_ != goobj::kUnsafePoint;
  if (is_unsafe == is_in_tls_sequence_) return;
  code_.add_pcdata(code_.last_place(statement.place.location), goobj::kUnsafePointTable,
                   is_unsafe ? goobj::kUnsafePoint : unsafe_point_);
  is_in_tls_sequence_ = is_unsafe;
}

// An operand tells go vet that it is in use.
void Emitter::emit_nothing(const Statement& statement) {
  using enum OperandClass;
  constexpr ClassSet kAccepted = range_of(Ax, OtherSt) | set_of(X0, X1To15, Memory, Address);
  if (statement.count > 1 || (statement.count == 1 && (set_of(classify(statement[0])) & kAccepted) == 0)) {
    fail(statement.last().location, "NOP takes at most one register or address",
         "it makes no bytes; BYTE $0x90 is the CPU's NOP");
  }
  code_.begin_step(statement);
}

void Emitter::emit_raw(const Statement& statement, size_t width) {
  const bool is_address = statement.count == 1 && statement[0].kind == OperandKind::Address;
  if (is_address && context_.is_absolute(statement[0])) {
    code_.begin_step(statement);
    relocate({statement[0].value, context_.symbols.find(statement[0])}, code_.bytes.size(),
             static_cast<uint8_t>(width));
    put_low_bytes(code_.bytes, 0, width);
    return;
  }
  if (statement.count != 1 || statement[0].kind != OperandKind::Integer || statement.suffix != 0) {
    const std::string_view name = spelling_of(statement.mnemonic).name;
    fail(statement.count > 0 ? statement.last().location : Location::None,
         fmt::format("{} takes one integer constant", name),
         is_address ? "an address can be stored only with DATA" : fmt::format("write {0} $1; {0} $2", name));
  }
  check_fits(statement[0], static_cast<int>(8 * width), statement, context_.diagnostics);
  code_.begin_step(statement);
  put_low_bytes(code_.bytes, static_cast<uint64_t>(statement[0].value), width);
}

// The constant is positive, except that -128 fits in a byte and 128 does not.
void Emitter::emit_stack_adjustment(const Statement& statement) {
  const int64_t growth = statement[0].value;
  const bool adds = (growth < 0) != (growth == 128 || growth == -128);
  std::array operands = {Operand::integer(adds ? -growth : growth), Operand::of(kSP)};
  emit_instruction(statement.with(adds ? op::ADDQ : op::SUBQ, operands));
}

void Emitter::emit_transfer(const Statement& statement) {
  if (statement.count == 0) return emit_instruction(statement);
  Operand& target = statement.last();
  const bool is_indirect = target.kind == OperandKind::Register || target.kind == OperandKind::Memory;
  if (is_indirect && context_.options.uses_retpolines) {
    if (target.kind == OperandKind::Memory) {
      fail(target.location, "with -spectre=ret, an indirect branch must go through a register",
           "load the target first");
    }
    target = Operand::symbol(context_.names.intern("runtime.retpoline" + register_name(target.reg)),
                             OperandKind::Callee);
  }

  Lowered lowered;
  select(statement, context_, lowered);
  if (target.kind == OperandKind::Integer) {
    lowered.immediate = {std::exchange(lowered.inst.immediate, 0), goobj::SymbolId::None,
                         RelocationKind::PcRelative, true};
  }
  if (statement.mnemonic == Mnemonic::Jmp && target.kind == OperandKind::Callee && target.value != 0) {
    context_.diagnostics.miscompilation(
        {target.location, "Go's assembler drops the offset of a jump to a symbol",
         "load the address with LEAQ, and jump through the register"},
        statement.place.location);
    lowered.immediate.addend = 0;
  }
  code_.begin_step(statement);
  if (leaves_gap(statement, lowered)) return;
  const size_t start = code_.bytes.size();
  if (statement.mnemonic == Mnemonic::Call &&
      (target.kind == OperandKind::Register || target.kind == OperandKind::Memory)) {
    // This only marks the call for the linker's stack check. Go moves it along with a REX prefix.
    std::array<uint8_t, kEncodeRoom> scratch{};
    relocate({.kind = RelocationKind::IndirectCall},
             start + (encode(lowered.inst, scratch.data()).has_rex ? 1 : 0), 0);
  }
  append(lowered);
}

// MOVQ TLS, AX, on the systems where that is one load.
void Emitter::emit_tls_base(const Statement& statement) {
  if (statement.mnemonic != op::MOVQ || statement[1].kind != OperandKind::Register ||
      bank_of(statement[1].reg) != Bank::General) {
    fail(statement[0].location, "TLS can only be loaded into a general register, with MOVQ");
  }
  std::array operands = {Operand::memory(kFS), statement[1]};
  if (context_.tls.base == TlsModel::Base::Plan9Privates) {
    operands[0] = Operand::symbol(context_.names.intern("_privates"));
  }
  Lowered lowered;
  select(statement.with(op::MOVQ, operands), context_, lowered);
  if (context_.tls.base == TlsModel::Base::Got) {
    lowered.inst.segment_prefix = 0;
    lowered.inst.address = {.base = Address::kRip};
    lowered.displacement = {-4, goobj::SymbolId::None, RelocationKind::TlsInitialExec, true};
  }
  code_.begin_step(statement);
  append(lowered);
}

void Emitter::place_branch(const SettledBranch& branch) {
  const std::span<const Rule> rules = rules_for(branch.mnemonic, 1);
  layout_.add_branch(code_, code_.step_of(branch.self), Operand::branch(branch.target, branch.location),
                     branch_forms(rules, 1));
}

void Emitter::emit_instruction(const Statement& statement) {
  Lowered lowered;
  select(statement, context_, lowered);
  code_.begin_step(statement);
  if (!leaves_gap(statement, lowered)) append(lowered);
}

bool Emitter::leaves_gap(const Statement& statement, const Lowered& lowered) {
  const Rule* rule = lowered.rule;
  if (statement.count > 0 && statement.last().kind == OperandKind::Branch) {
    const std::span<const Rule> rest(rule, &rules_for(statement.mnemonic, statement.count).back() + 1);
    layout_.add_branch(code_, code_.next_step() - 1, statement.last(), branch_forms(rest, statement.count));
    return true;
  }
  if (rule->narrows == 0 || lowered.inst.rm_is_memory || lowered.inst[Field::Rm] != 0) return false;
  const Rule* again = find_rule(statement, classify_operands(statement), *context_.platform.release);
  if (again == rule || again == nullptr) return false;
  layout_.add_accumulator_form(code_, rule->form, again->form, lowered.inst.immediate);
  return true;
}

void Emitter::append(const Lowered& lowered) {
  const size_t start = code_.bytes.size();
  const Encoded encoded = encode(lowered.inst, code_.bytes.room(kEncodeRoom));
  code_.bytes.commit(encoded.length);
  if (lowered.displacement.is_present) {
    // The CPU counts from the end of the instruction, and the linker from the end of the field.
    Reference reference = lowered.displacement;
    if (reference.kind == RelocationKind::PcRelative)
      reference.addend -= encoded.length - (encoded.displacement_at + 4);
    relocate(reference, start + encoded.displacement_at);
  }
  if (lowered.immediate.is_present) {
    if (form_of(lowered.inst.form).immediate_size != 4)
      fail(Location::None, "an address needs a 32-bit constant");
    relocate(lowered.immediate, code_.bytes.size() - 4);
  }
}

void Emitter::relocate(const Reference& reference, size_t offset, uint8_t size) {
  code_.relocations.push_back(
      {static_cast<uint32_t>(offset), reference.symbol, reference.addend, size, reference.kind});
}

}  // namespace nine::amd64
