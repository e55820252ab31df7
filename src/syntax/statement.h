// What the user wrote, after macros: a mnemonic and its operands. A statement knows FP, SP and
// SB and where it stands, and nothing about any architecture.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "source/sources.h"

namespace nine {

enum class NameId : uint32_t { None, SB, FP, SP, PC };

// Each target numbers its own registers, from 1.
enum class Register : uint16_t { None };

// What every target has. Each numbers its own instructions from FirstOfTarget.
enum class Mnemonic : uint16_t {
  None,
  Label,
  Settled,  // Stands for a run of instructions that are already bytes.
  Text,     // Operands, whatever was written: symbol, flags, frame size, argument size.
  Data,     // Symbol with offset, width, value.
  Globl,    // Symbol, flags, size.
  FuncData,
  PcData,
  PcAlign,
  PcAlignMax,
  End,
  Nop,
  Ret,
  Jmp,
  Call,
  FirstOfTarget,
};

// The flags of TEXT and GLOBL, with the values that textflag.h gives them.
namespace flag {
inline constexpr int64_t kDupOk = 2;
inline constexpr int64_t kNoSplit = 4;
inline constexpr int64_t kReadOnly = 8;
inline constexpr int64_t kNoPointers = 16;
inline constexpr int64_t kWrapper = 32;
inline constexpr int64_t kNeedsContext = 64;
inline constexpr int64_t kThreadLocal = 256;
inline constexpr int64_t kNoFrame = 512;
inline constexpr int64_t kReflectMethod = 1024;
inline constexpr int64_t kTopFrame = 2048;
inline constexpr int64_t kAbiWrapper = 4096;
inline constexpr int64_t kPackageInit = 8192;
inline constexpr int64_t kLeaf = int64_t{1} << 32;  // Set by a target, never by the user.
}  // namespace flag

inline constexpr int64_t kUnknownArgumentSize = INT32_MIN;

enum class OperandKind : uint8_t {
  Register,      // AX
  Integer,       // $1
  Memory,        // 8(AX)(BX*2), x+8(FP), table<>(SB)
  Address,       // $x+8(FP)
  Indirect,      // *pointer(SB)
  Float,         // $1.5, with its bits in `value`
  String,        // $"text", which only DATA takes
  RegisterList,  // [Z0-Z3], from `reg` to `index`
  Label,         // loop
  Relative,      // 2(PC)
  Branch,        // Either of the last two once resolved: `value` is a BranchTarget.
  Callee,        // f(SB) as the target of a call or jump
};

// The pseudo-register that a name is relative to. Got is SB reached through the global offset table.
enum class Anchor : uint8_t { None, SB, FP, SP, Got };

// Which of a name's three symbols is meant: f, f<ABIInternal> or f<>. Companion is the last of
// them too, for the tables of a static function, which listings show without <>.
enum class Linkage : uint8_t { Abi0, Internal, Static, Companion };

struct BranchTarget {
  uint32_t statement;
  uint32_t skipped = 0;  // Instructions of that statement, if it is Settled.
};

struct Operand {
  int64_t value = 0;
  NameId name = NameId::None;
  Location location = Location::None;
  Register reg = Register::None;
  Register index = Register::None;
  OperandKind kind = OperandKind::Register;
  Anchor anchor = Anchor::None;
  Linkage linkage = Linkage::Abi0;
  uint8_t scale = 0;

  double real() const { return std::bit_cast<double>(value); }
  BranchTarget target() const { return std::bit_cast<BranchTarget>(value); }
  bool is(Register wanted) const { return kind == OperandKind::Register && reg == wanted; }
  bool is_symbol() const { return kind == OperandKind::Memory && anchor == Anchor::SB; }
  bool has_registers() const { return reg != Register::None || index != Register::None; }

  // $~0x80 is a fair way to write a byte, though as a 64-bit number it does not fit one. An
  // integer has no use for `scale`, which records that it was written so.
  bool is_complement() const { return kind == OperandKind::Integer && scale != 0; }
  void mark_complement() { scale = 1; }

  static Operand of(Register reg) { return {.reg = reg}; }
  static Operand integer(int64_t value) { return {.value = value, .kind = OperandKind::Integer}; }
  static Operand branch(BranchTarget target, Location location = Location::None) {
    return {.value = std::bit_cast<int64_t>(target), .location = location, .kind = OperandKind::Branch};
  }
  static Operand memory(Register base, int64_t offset = 0) {
    return {.value = offset, .reg = base, .kind = OperandKind::Memory};
  }
  static Operand symbol(NameId name, OperandKind kind = OperandKind::Memory) {
    return {.name = name, .kind = kind, .anchor = Anchor::SB};
  }
};
static_assert(sizeof(Operand) == 24);

// Where a statement stands. `location` is for messages. The other two are what the object
// records: a line of the file, which for a macro is the line of its call.
struct Place {
  Location location = Location::None;
  uint32_t line = 0;
  uint32_t origin = 0;  // An index into Origins.
};

struct Statement {
  static constexpr size_t kMaxOperands = 6;

  Place place;
  Mnemonic mnemonic = Mnemonic::None;
  uint8_t suffix = 0;  // The target's number for all that follows the mnemonic, such as .BCST.Z.
  uint8_t count = 0;
  Operand* first = nullptr;

  std::span<Operand> operands() const { return {first, count}; }
  Operand& operator[](size_t index) const { return first[index]; }
  Operand& last() const { return first[count - 1]; }

  // Another statement in the same place. It refers to the operands and does not own them.
  Statement with(Mnemonic other, std::span<Operand> others = {}) const {
    return {place, other, 0, static_cast<uint8_t>(others.size()), others.data()};
  }
};
static_assert(sizeof(Statement) == 24);

}  // namespace nine
