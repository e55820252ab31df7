#include "target/amd64/expander.h"

#include <fmt/format.h>

#include <array>

#include "target/amd64/mnemonics.h"
#include "target/amd64/registers.h"
#include "target/truncation.h"

namespace nine::amd64 {
namespace {

bool is_move_to_general_register(const Statement& statement) {
  return (statement.mnemonic == op::MOVQ || statement.mnemonic == op::MOVL) && statement.count == 2 &&
         statement.suffix == 0 && statement[1].kind == OperandKind::Register &&
         bank_of(statement[1].reg) == Bank::General;
}

bool is_transfer(Mnemonic mnemonic) {
  return mnemonic == Mnemonic::Call || mnemonic == Mnemonic::Jmp || mnemonic == Mnemonic::Ret;
}

Operand indexed(Operand operand, Register base, Register index, uint8_t scale) {
  operand.kind = OperandKind::Memory;
  operand.reg = base;
  operand.index = index;
  operand.scale = scale;
  return operand;
}

}  // namespace

size_t float_width(Mnemonic mnemonic) {
  using namespace op;
  constexpr std::array kSingle = {MOVSS, VMOVSS, ADDSS,  SUBSS, MULSS, DIVSS,  COMISS, UCOMISS, FMOVF,
                                  FADDF, FSUBF,  FSUBRF, FMULF, FDIVF, FDIVRF, FCOMF,  FCOMFP};
  constexpr std::array kDouble = {MOVSD, VMOVSD, ADDSD,  SUBSD, MULSD, DIVSD,  COMISD, UCOMISD, FMOVD,
                                  FADDD, FSUBD,  FSUBRD, FMULD, FDIVD, FDIVRD, FCOMD,  FCOMDP};
  if (std::ranges::count(kSingle, mnemonic) > 0) return sizeof(float);
  return std::ranges::count(kDouble, mnemonic) > 0 ? sizeof(double) : 0;
}

void Expander::add(Statement statement) {
  if (statement.count > 0) {
    if (expand_tls(statement)) return;
    if (drops_branch(statement)) return next_.add(statement.with(Mnemonic::Nop));
    rewrite_target(statement);
    if (statement[0].kind == OperandKind::Address) rewrite_address(statement);
    if (statement[0].kind == OperandKind::Float) rewrite_float(statement);
    if (context_.options.links_dynamically && expand_through_got(statement)) return;
  }
  next_.add(statement);
}

// True if the statement has been passed on.
bool Expander::expand_tls(Statement& statement) {
  const TlsModel& tls = context_.tls;
  for (Operand* operand : {&statement[0], &statement.last()}) {
    if (operand->index != kTLS) continue;
    if (tls.is_direct && operand->kind == OperandKind::Memory && bank_of(operand->reg) == Bank::General) {
      *operand = indexed(*operand, kTLS, Register::None, 0);
    }
    // The scale means nothing, but listings show it.
    const System system = context_.platform.system;
    if (operand->scale == 1 && (system == System::Windows || system == System::Plan9)) operand->scale = 2;
  }
  if (statement[0].reg != kTLS || !is_move_to_general_register(statement)) return false;

  if (statement[0].kind == OperandKind::Register) {
    load_tls_base(statement);
    return true;
  }
  if (tls.is_direct || statement[0].kind != OperandKind::Memory) return false;
  std::array base = {Operand::of(kTLS), statement[1]};
  load_tls_base(statement.with(statement.mnemonic, base));
  statement[0] = indexed(statement[0], statement[1].reg, kTLS, 2);
  return false;
}

void Expander::load_tls_base(const Statement& statement) {
  using enum TlsModel::Base;
  const TlsModel::Base base = context_.tls.base;
  if (base == Nowhere) return next_.add(statement.with(Mnemonic::Nop));
  if (base != Variable && base != VariableThenGs) return next_.add(statement);
  std::array variable = {Operand::symbol(context_.names.intern("runtime.tls_g")), statement[1]};
  add(statement.with(statement.mnemonic, variable));
  if (base == Variable) return;
  std::array slot = {indexed({}, statement[1].reg, kGS, 1), statement[1]};
  add(statement.with(statement.mnemonic, slot));
}

bool Expander::drops_branch(const Statement& statement) const {
  const Operand& last = statement.last();
  if ((statement.mnemonic != Mnemonic::Call && statement.mnemonic != Mnemonic::Jmp) ||
      last.kind != OperandKind::Memory || last.anchor != Anchor::None || last.reg != Register::None ||
      last.value != 0)
    return false;
  context_.diagnostics.miscompilation(
      {last.location, "Go's assembler drops a branch through an address with no base and no offset",
       "load the target into a register first"},
      statement.place.location);
  return true;
}

void Expander::rewrite_target(Statement& statement) {
  Operand& last = statement.last();
  if (last.kind != OperandKind::Memory) return;
  if (is_transfer(statement.mnemonic)) {
    if (last.anchor == Anchor::SB && !last.has_registers()) last.kind = OperandKind::Callee;
    if (last.anchor == Anchor::FP || last.anchor == Anchor::SP) {
      fail(last.location, "a branch cannot go through an argument or a local",
           "load the target into a register first");
    }
  }
  // Old code writes the predicate of a comparison without its $.
  const bool compares = statement.mnemonic == op::CMPPD || statement.mnemonic == op::CMPPS ||
                        statement.mnemonic == op::CMPSD || statement.mnemonic == op::CMPSS;
  if (compares && last.anchor == Anchor::None && !last.has_registers()) last.kind = OperandKind::Integer;
}

void Expander::rewrite_address(Statement& statement) const {
  Operand& source = statement[0];
  if (statement.mnemonic == op::MOVQ || statement.mnemonic == op::MOVL) {
    if (statement.count == 2 &&
        (statement[1].kind != OperandKind::Register || bank_of(statement[1].reg) == Bank::Xmm)) {
      fail(source.location, "an address can be moved only to a general register", "move it through one");
    }
    statement.mnemonic = statement.mnemonic == op::MOVQ ? op::LEAQ : op::LEAL;
    source.kind = OperandKind::Memory;
  } else if (source.anchor == Anchor::None) {
    context_.diagnostics.miscompilation(
        {source.location,
         "Go's assembler ignores the register of this address, and takes the offset as a constant",
         "only MOVQ and MOVL take an address; for the value in memory, remove the $"},
        statement.place.location);
    source = {.value = source.value, .location = source.location, .kind = OperandKind::Integer};
  }
}

void Expander::rewrite_float(Statement& statement) const {
  Operand& source = statement[0];
  const size_t width = float_width(statement.mnemonic);
  if (width == 0) return;
  const Operand& destination = statement.last();
  const bool moves = spelling_of(statement.mnemonic).name.contains("MOVS");
  if (moves && source.value == 0 && destination.kind == OperandKind::Register &&
      bank_of(destination.reg) == Bank::Xmm && number_of(destination.reg) < 16) {
    statement.mnemonic = op::XORPS;
    source = destination;
    return;
  }
  if (width == sizeof(float)) check_fits_float32(source, statement, context_.diagnostics);
  const Location location = source.location;
  source = Operand::symbol(context_.symbols.float_constant(source.real(), width));
  source.location = location;
}

// A symbol may lie in another library, so its address is loaded from the global offset table
// into R15 first. True if the statement has been passed on.
bool Expander::expand_through_got(const Statement& statement) {
  if (statement.mnemonic <= Mnemonic::Call && statement.mnemonic != Mnemonic::Nop) return false;
  const auto operands = statement.operands();
  const auto external = std::ranges::find_if(
      operands, [this](const Operand& operand) { return context_.symbols.is_external(operand); });
  if (external == operands.end() || external->has_registers()) return false;
  if (statement.mnemonic == op::LEAQ && statement.count == 2 && statement[1].kind == OperandKind::Register) {
    load_address_from_got(statement);
    return true;
  }
  if (external->kind != OperandKind::Memory)
    fail(external->location, "with -dynlink, only MOVQ and LEAQ can take a symbol's address");

  std::array load = {*external, Operand::of(kR15)};
  load[0].anchor = Anchor::Got;
  load[0].value = 0;
  next_.add(statement.with(Mnemonic::Nop));
  next_.add(statement.with(op::MOVQ, load));
  *external = {
      .value = external->value, .location = external->location, .reg = kR15, .kind = OperandKind::Memory};
  if (statement.suffix != 0) {
    context_.diagnostics.miscompilation(
        {statement.place.location,
         "with -dynlink, Go's assembler drops the suffix of an instruction that uses a symbol",
         "load the symbol's address with LEAQ first, or make the symbol static with <>"});
  }
  next_.add(statement.with(statement.mnemonic, operands));
  return true;
}

void Expander::load_address_from_got(const Statement& statement) {
  std::array offset = {Operand::memory(statement[1].reg, std::exchange(statement[0].value, 0)), statement[1]};
  statement[0].anchor = Anchor::Got;
  next_.add(statement.with(op::MOVQ, statement.operands()));
  if (offset[0].value != 0) next_.add(statement.with(op::LEAQ, offset));
}

}  // namespace nine::amd64
