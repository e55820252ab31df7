// One way to encode one instruction: a row of forms.txt, compiled.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace nine::amd64 {

enum class Scheme : uint8_t { Legacy, Vex, Evex };

// These two have the numbers that VEX and EVEX give them.
enum class Prefix : uint8_t { None, P66, PF3, PF2 };
enum class Map : uint8_t { None, M0F, M0F38, M0F3A, Map5 = 5, Map6, Map7 };

enum class ModRm : uint8_t {
  None,
  InOpcode,  // No such byte: the `rm` register is added to the opcode.
  Operands,
  Digit,  // Its reg field is `modrm_value`.
  Fixed,  // All of it is `modrm_value`.
};

enum class Immediate : uint8_t { None, Byte, SignedByte, Word, Dword, SignedDword, Qword, Register };

struct Form {
  uint8_t opcode;
  Scheme scheme;
  Prefix prefix;
  Map map;
  ModRm modrm;
  uint8_t modrm_value;
  Immediate immediate;
  uint8_t immediate_size;
  uint8_t length;           // Of its vectors: 0, 1 or 2 for 128, 256 or 512 bits.
  uint8_t disp8_shift;      // An 8-bit displacement counts units of 1 << this.
  uint8_t broadcast_shift;  // The same under a broadcast; 0 if it has none.
  bool w : 1;
  bool has_16_bit_operands : 1;
  bool has_32_bit_address : 1;
  bool can_zero : 1;
  bool can_round : 1;
  bool can_suppress_exceptions : 1;
};
static_assert(sizeof(Form) == 12);

enum class FormId : uint16_t {};

extern const std::span<const Form> kForms;

inline const Form& form_of(FormId id) { return kForms[std::to_underlying(id)]; }

}  // namespace nine::amd64
