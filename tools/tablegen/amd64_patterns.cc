#include "amd64_patterns.h"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <map>
#include <stdexcept>

#include "support/text.h"

namespace nine::tablegen {
namespace {

using enum amd64::OperandClass;
using amd64::range_of;
using amd64::set_of;

using Patterns = std::map<std::string_view, Pattern>;

Patterns common_patterns() {
  const Pattern general{range_of(Ax, OtherGeneral), "reg"};
  const Pattern any_32_bits{range_of(Zero, U32), "$imm32"};
  const Pattern signed_byte{range_of(Zero, U7) | set_of(NegativeS8), "$int8"};
  const Pattern unsigned_byte{range_of(Zero, U8), "$uint8"};
  const Pattern accumulator{set_of(Ax), "AX"};
  const Pattern label{set_of(Branch), "label"};
  return {
      {"absent", {set_of(Absent), ""}},
      {"one", {set_of(One), "$1"}},
      {"hint", {set_of(Zero, One), "$0/$1"}},
      {"u2", {range_of(Zero, U2), "$0-3"}},
      {"s8", signed_byte},
      {"simm8", signed_byte},
      {"u8", unsigned_byte},
      {"imm8", unsigned_byte},
      {"s32", {range_of(Zero, NegativeS32), "$imm32"}},
      {"u32", {range_of(Zero, U8) | set_of(PositiveS32, U32), "$imm32"}},
      {"i32", {any_32_bits.classes, "$imm"}},
      {"imm16", {any_32_bits.classes, "$imm16"}},
      {"imm32", any_32_bits},
      {"simm32", any_32_bits},
      {"imm64", {range_of(Zero, Wide), "$imm64"}},
      {"r", general},
      {"r16", general},
      {"r32", general},
      {"r64", general},
      {"r8", {range_of(Al, OtherGeneral), "reg"}},
      {"rb", {range_of(Al, OtherGeneral), "reg"}},
      {"abcd", {range_of(Ax, DxOrBx), "AX-DX"}},
      {"al", {set_of(Al), "AL"}},
      {"ax", accumulator},
      {"eax", accumulator},
      {"rax", accumulator},
      {"cl", {set_of(Cl, Cx), "CX"}},
      {"st", {set_of(St0), "F0"}},
      {"st1", {set_of(St1), "F1"}},
      {"sti", {range_of(St0, OtherSt), "Fn"}},
      {"mm", {set_of(Mmx), "Mn"}},
      {"k", {set_of(K0, K1To7), "Kn"}},
      {"mask", {set_of(K1To7), "K1-7"}},
      {"xmm0", {set_of(X0), "X0"}},
      {"zmm", {set_of(Zmm), "Zn"}},
      {"xmm4", {set_of(FourXmm), "[Xn-Xn+3]"}},
      {"zmm4", {set_of(FourZmm), "[Zn-Zn+3]"}},
      {"vmz", {set_of(IndexZmm), "(base)(Zn*scale)"}},
      {"fs", {set_of(Fs), "FS"}},
      {"gs", {set_of(Gs), "GS"}},
      {"sreg", {range_of(Fs, OtherSegment), "segment"}},
      {"cr", {set_of(Control), "CRn"}},
      {"dr", {set_of(Debug), "DRn"}},
      {"dr23", {set_of(Debug2Or3), "DRn"}},
      {"gdtr", {set_of(Gdtr), "GDTR"}},
      {"idtr", {set_of(Idtr), "IDTR"}},
      {"ldtr", {set_of(Ldtr), "LDTR"}},
      {"msw", {set_of(Msw), "MSW"}},
      {"task", {set_of(Task), "TASK"}},
      {"m", {set_of(Memory), "mem"}},
      {"address", {set_of(Address), "$address"}},
      {"indirect", {set_of(Indirect), "*symbol(SB)"}},
      {"callee", {set_of(Callee), "symbol(SB)"}},
      {"rel8", label},
      {"rel32", label},
  };
}

// Only EVEX reaches registers 16 to 31.
Patterns patterns_for_scheme(bool is_evex) {
  Patterns patterns = common_patterns();
  const std::string_view range = is_evex ? "n" : "0-15";
  patterns["xmm"] = {range_of(X0, is_evex ? X16To31 : X1To15), fmt::format("X{}", range)};
  patterns["ymm"] = {range_of(Y0To15, is_evex ? Y16To31 : Y0To15), fmt::format("Y{}", range)};
  patterns["vmx"] = {range_of(IndexX0To15, is_evex ? IndexX16To31 : IndexX0To15),
                     fmt::format("(base)(X{}*scale)", range)};
  patterns["vmy"] = {range_of(IndexY0To15, is_evex ? IndexY16To31 : IndexY0To15),
                     fmt::format("(base)(Y{}*scale)", range)};
  return patterns;
}

}  // namespace

Pattern pattern_for(std::string_view types, bool is_evex) {
  static const std::array<Patterns, 2> by_scheme = {patterns_for_scheme(false), patterns_for_scheme(true)};
  const Patterns& known = by_scheme[is_evex ? 1 : 0];
  Pattern result;
  for (const std::string_view type : split(types, '/')) {
    const bool is_sized_memory = type.size() > 1 && type[0] == 'm' && std::isdigit(type[1]) != 0;
    const auto found = known.find(is_sized_memory ? "m" : type);
    if (found == known.end()) throw std::runtime_error(fmt::format("unknown operand type {}", type));
    result.classes |= found->second.classes;
    if (result.text != found->second.text)
      result.text += (result.text.empty() ? "" : "/") + found->second.text;
  }
  return result;
}

}  // namespace nine::tablegen
