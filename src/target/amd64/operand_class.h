// The distinctions between operands that matter in choosing a form. Every operand is in exactly
// one class, and a rule accepts a set of them in each position.
#pragma once

#include <cstdint>
#include <utility>

namespace nine::amd64 {

// clang-format off
enum class OperandClass : uint8_t {
  Absent, Invalid,
  // Integers, by the narrowest range that holds them. U8 is 128 to 255, and U32 starts at 1<<31.
  Zero, One, U2, U7, U8, NegativeS8, PositiveS32, NegativeS32, U32, Wide,
  Al, Cl, OtherByte, Ax, Cx, DxOrBx, OtherGeneral,
  St0, St1, OtherSt, Mmx, K0, K1To7,
  X0, X1To15, X16To31, Y0To15, Y16To31, Zmm, FourXmm, FourZmm,
  Fs, Gs, OtherSegment, Control, Debug, Debug2Or3, Gdtr, Idtr, Ldtr, Msw, Task,
  // Memory, by its index register.
  Memory, IndexX0To15, IndexX16To31, IndexY0To15, IndexY16To31, IndexZmm,
  Address, Indirect, Branch, Callee,
};
// clang-format on

using ClassSet = uint64_t;

template <class... Classes>
constexpr ClassSet set_of(Classes... classes) {
  return ((ClassSet{1} << std::to_underlying(classes)) | ...);
}

// The classes from `first` to `last`.
constexpr ClassSet range_of(OperandClass first, OperandClass last) {
  return (2 * set_of(last)) - set_of(first);
}

}  // namespace nine::amd64
