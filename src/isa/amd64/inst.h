// Exactly one machine instruction. It knows nothing of Go.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "isa/amd64/form.h"

namespace nine::amd64 {

// Where an encoding keeps a register's number. Unused takes the operands that it keeps nowhere.
enum class Field : uint8_t { Reg, Rm, Vvvv, Is4, Mask, Unused };

struct Address {
  static constexpr uint8_t kNone = 0x40;
  static constexpr uint8_t kRip = 0x80;

  int32_t displacement = 0;
  uint8_t base = kNone;
  uint8_t index = kNone;  // A general or a vector register, as the form has it.
  uint8_t scale_shift = 0;
  bool has_wide_displacement = false;  // Four bytes even for a small value, so that a linker can fill it.
};

// The last four have the order of their EVEX numbers.
enum class Embedded : uint8_t { None, Broadcast, SuppressExceptions, ToNearest, Down, Up, ToZero };

struct Inst {
  int64_t immediate = 0;
  Address address{};
  std::array<uint8_t, 6> registers{};
  FormId form{};
  uint8_t segment_prefix = 0;
  Embedded embedded = Embedded::None;
  bool rm_is_memory = false;
  bool zeroes = false;
  bool needs_rex = false;  // Byte registers 4 to 7 are SPL to DIL with a REX prefix, and AH to BH without.

  uint8_t& operator[](Field field) { return registers[std::to_underlying(field)]; }
  uint8_t operator[](Field field) const { return registers[std::to_underlying(field)]; }
};
static_assert(sizeof(Inst) == 32);

}  // namespace nine::amd64
