#include "target/amd64/checks.h"

#include <fmt/format.h>

#include <array>

#include "isa/amd64/encode.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/registers.h"
#include "target/truncation.h"

namespace nine::amd64 {
namespace {

bool has_bit(uint8_t bits, size_t position) { return (bits >> position & 1) != 0; }

void miscompiled(const Statement& statement, const Context& context, Location where, std::string message,
                 std::string fix) {
  context.diagnostics.miscompilation({where, std::move(message), std::move(fix)}, statement.place.location);
}

void report_sign_extension(const Statement& statement, const Operand& immediate, const Context& context) {
  const auto extended = static_cast<uint64_t>(int64_t{static_cast<int32_t>(immediate.value)});
  const bool masks_register =
      statement.last().kind == OperandKind::Register && statement.mnemonic == op::ANDQ;
  const std::string fix = fmt::format("if that is meant, write ${}; if the upper half should be zero, {}",
                                      static_cast<int32_t>(immediate.value),
                                      masks_register ? "use ANDL" : "load the constant with MOVQ first");
  miscompiled(statement, context, immediate.location,
              fmt::format("the CPU sign-extends this constant, so {:#x} would act as {:#x}", immediate.value,
                          extended),
              fix);
}

bool would_have_rex(const Inst& inst) {
  std::array<uint8_t, kEncodeRoom> scratch{};
  return encode(inst, scratch.data()).has_rex;
}

// Numbers 4 to 7 mean AH to BH only in a byte operand of an instruction without REX.
void check_byte_register(const Statement& statement, size_t position, const Context& context,
                         const Lowered& lowered) {
  const Operand& operand = statement[position];
  const bool is_byte_sized = has_bit(lowered.rule->byte_sized, position);
  const bool means_high = is_byte_sized && !would_have_rex(lowered.inst);
  if (means_high == (bank_of(operand.reg) == Bank::HighByte)) return;
  const uint8_t number = number_of(operand.reg);
  const std::string written = register_name(operand.reg);
  if (means_high) {
    miscompiled(statement, context, operand.location,
                fmt::format("Go's assembler encodes {} here, not the low byte of {}",
                            register_name(make_register(Bank::HighByte, number)), written),
                fmt::format("write {}", register_name(make_register(Bank::Byte, number))));
    return;
  }
  miscompiled(statement, context, operand.location,
              fmt::format("this instruction cannot name {}; its bytes would use {}{}", written,
                          is_byte_sized ? "the low byte of " : "",
                          register_name(make_register(Bank::General, number))),
              fmt::format("{0} cannot be combined with a Q size, R8 to R15, or a byte of SI, DI or BP; copy "
                          "it first with MOVBLZX {0}, AX",
                          written));
}

}  // namespace

void check_immediate(const Statement& statement, const Operand& immediate, const Context& context,
                     const Lowered& lowered) {
  switch (form_of(lowered.inst.form).immediate) {
    case Immediate::Byte: check_fits(immediate, 8, statement, context.diagnostics); break;
    case Immediate::Word: check_fits(immediate, 16, statement, context.diagnostics); break;
    case Immediate::SignedDword: {
      const bool is_address = statement.mnemonic == Mnemonic::Call || statement.mnemonic == Mnemonic::Jmp;
      if (!fits_signed(immediate.value, 32) && !is_address)
        report_sign_extension(statement, immediate, context);
      break;
    }
    default: break;
  }
}

void check_suffixes(const Statement& statement, const Context& context, const Lowered& lowered) {
  const Inst& inst = lowered.inst;
  const Form& form = form_of(inst.form);
  const auto refuse = [&](std::string_view reason, std::string fix = {}) {
    fail(statement.place.location, fmt::format("{} {}", spelling_of(statement.mnemonic).name, reason),
         std::move(fix));
  };
  if (inst.embedded == Embedded::Broadcast) {
    if (form.broadcast_shift == 0) refuse("cannot broadcast with these operands");
    if (!inst.rm_is_memory) refuse("can broadcast only from memory");
  } else if (inst.embedded != Embedded::None) {
    const bool rounds = inst.embedded != Embedded::SuppressExceptions;
    const std::string_view what = rounds ? "rounding suffix" : ".SAE";
    if (inst.rm_is_memory) refuse(fmt::format("takes no {} with an operand in memory", what));
    if (!rounds && form.can_round) refuse("takes no plain .SAE", "give the rounding too, as in .RN_SAE");
    if (rounds && form.can_suppress_exceptions) refuse("has no rounding to choose", "write .SAE");
    if (!form.can_round && !form.can_suppress_exceptions) {
      refuse(fmt::format("takes no {} with these operands", what),
             "only scalar and 512-bit floating-point forms do");
    }
  }
  if (!inst.zeroes) return;
  if (!form.can_zero) refuse("cannot zero with these operands");
  if (inst[Field::Mask] == 0)
    refuse("can zero only under a mask", "add one of K1 to K7 before the last operand");
  if (statement.last().kind == OperandKind::Memory) {
    miscompiled(statement, context, statement.place.location,
                "a store to memory cannot zero, and these bytes are an invalid instruction",
                "remove the .Z; the mask then leaves the other elements in memory as they are");
  }
}

void resolve_byte_registers(const Statement& statement, const Context& context, Lowered& lowered) {
  const Rule& rule = *lowered.rule;
  uint8_t doubtful = 0;
  for (size_t i = 0; i < statement.count; ++i) {
    Operand& operand = statement[i];
    if (!has_bit(rule.takes_bytes, i) || operand.kind != OperandKind::Register) continue;
    const uint8_t number = number_of(operand.reg);
    if (has_bit(rule.narrows, i) && bank_of(operand.reg) == Bank::General)
      operand.reg = make_register(Bank::Byte, number);
    if (number / 4 != 1) continue;
    if (bank_of(operand.reg) == Bank::Byte) {
      lowered.inst.needs_rex = true;
    } else {
      doubtful |= 1U << i;
    }
  }
  for (size_t i = 0; doubtful >> i != 0; ++i) {
    if (has_bit(doubtful, i)) check_byte_register(statement, i, context, lowered);
  }
}

// The CPU refuses a gather whose registers overlap.
void check_gather(const Statement& statement, const Lowered& lowered) {
  if (statement.last().kind != OperandKind::Register) return;
  const Inst& inst = lowered.inst;
  const uint8_t index = inst.address.index;
  const bool has_vector_mask = form_of(inst.form).scheme == Scheme::Vex;
  if (inst[Field::Reg] == index ||
      (has_vector_mask && (inst[Field::Vvvv] == index || inst[Field::Vvvv] == inst[Field::Reg]))) {
    fail(statement.place.location,
         has_vector_mask ? "a gather's mask, index and destination must be three different registers"
                         : "a gather's index and destination must be different registers");
  }
}

void report_pitfall(const Statement& statement, const Context& context, const Rule& rule) {
  const Pitfall& pitfall = kTables.pitfalls[rule.note - Rule::kFirstPitfall];
  miscompiled(statement, context, statement.place.location, std::string(pitfall.message),
              std::string(pitfall.fix));
}

}  // namespace nine::amd64
