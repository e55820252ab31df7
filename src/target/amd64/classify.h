#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "syntax/statement.h"
#include "target/amd64/operand_class.h"
#include "target/amd64/registers.h"

namespace nine::amd64 {

inline constexpr auto kRegisterClasses = [] {
  using enum OperandClass;
  std::array<OperandClass, kRegisterLimit> classes{};
  classes.fill(Invalid);
  // From a register on, the bank's classes; the last is for all the rest.
  const auto set = [&](Bank bank, unsigned first, std::initializer_list<OperandClass> each) {
    for (unsigned number = first; number < kBankSize; ++number) {
      classes[std::to_underlying(make_register(bank, number))] =
          each.begin()[std::min<size_t>(number - first, each.size() - 1)];
    }
  };
  set(Bank::General, 0, {Ax, Cx, DxOrBx, DxOrBx, OtherGeneral});
  set(Bank::Byte, 0,
      {Al, Cl, OtherByte, OtherByte, Invalid, OtherByte});  // Go has the name SPB, and no use for it.
  set(Bank::HighByte, 4, {OtherByte});
  set(Bank::X87, 0, {St0, St1, OtherSt});
  set(Bank::Mmx, 0, {Mmx});
  set(Bank::Mask, 0, {K0, K1To7});
  set(Bank::Xmm, 0, {X0, X1To15});
  set(Bank::Xmm, 16, {X16To31});
  set(Bank::Ymm, 0, {Y0To15});
  set(Bank::Ymm, 16, {Y16To31});
  set(Bank::Zmm, 0, {Zmm});
  set(Bank::Segment, 0, {OtherSegment, OtherSegment, OtherSegment, OtherSegment, Fs, Gs});
  set(Bank::Control, 0,
      {Control, Invalid, Control, Control, Control, Invalid, Invalid, Invalid, Control, Invalid});
  set(Bank::Debug, 0, {Debug, Invalid, Debug2Or3, Debug2Or3, Invalid, Invalid, Debug});
  set(Bank::System, 0, {Gdtr, Idtr, Ldtr, Msw, Task, Invalid});
  return classes;
}();

inline OperandClass classify_register(Register reg) { return kRegisterClasses[std::to_underlying(reg)]; }

inline OperandClass classify_integer(int64_t value) {
  using enum OperandClass;
  // By the bits that the magnitude needs.
  static constexpr auto kByWidth = [] {
    std::array<std::array<OperandClass, 65>, 2> table{};
    for (size_t bits = 0; bits <= 64; ++bits) {
      const auto pick = [bits](std::initializer_list<std::pair<size_t, OperandClass>> steps) {
        for (const auto& [most, result] : steps) {
          if (bits <= most) return result;
        }
        return Wide;
      };
      table[0][bits] = pick({{0, Zero}, {1, One}, {2, U2}, {7, U7}, {8, U8}, {31, PositiveS32}, {32, U32}});
      table[1][bits] = pick({{7, NegativeS8}, {31, NegativeS32}});
    }
    return table;
  }();
  return kByWidth[value < 0 ? 1 : 0][std::bit_width(static_cast<uint64_t>(value ^ (value >> 63)))];
}

inline OperandClass classify_memory(const Operand& operand) {
  using enum OperandClass;
  const bool is_high = number_of(operand.index) >= 16;
  switch (bank_of(operand.index)) {
    case Bank::Xmm: return is_high ? IndexX16To31 : IndexX0To15;
    case Bank::Ymm: return is_high ? IndexY16To31 : IndexY0To15;
    case Bank::Zmm: return IndexZmm;
    default: return Memory;
  }
}

inline OperandClass classify(const Operand& operand) {
  using enum OperandClass;
  switch (operand.kind) {
    case OperandKind::Register: return classify_register(operand.reg);
    case OperandKind::Integer: return classify_integer(operand.value);
    case OperandKind::Memory: return classify_memory(operand);
    case OperandKind::Address: return Address;
    case OperandKind::Indirect: return Indirect;
    case OperandKind::Branch: return Branch;
    case OperandKind::Callee: return Callee;
    case OperandKind::RegisterList: {
      const Bank bank = bank_of(operand.reg);
      if (bank != bank_of(operand.index) || number_of(operand.index) != number_of(operand.reg) + 3)
        return Invalid;
      if (bank == Bank::Xmm) return FourXmm;
      return bank == Bank::Zmm ? FourZmm : Invalid;
    }
    default: return Invalid;
  }
}

}  // namespace nine::amd64
