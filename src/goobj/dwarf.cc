#include "goobj/dwarf.h"

#include <algorithm>
#include <array>

namespace nine::goobj {
namespace {

// From the DWARF standard.
constexpr uint8_t kExtended = 0;
constexpr uint8_t kAdvancePc = 2;
constexpr uint8_t kAdvanceLine = 3;
constexpr uint8_t kSetFile = 4;
constexpr uint8_t kConstAddPc = 8;
constexpr uint8_t kFixedAdvancePc = 9;
constexpr uint8_t kSetPrologueEnd = 10;
constexpr uint8_t kEndSequence = 1;
constexpr uint8_t kSetAddress = 2;
constexpr uint8_t kCallFrameCfa = 0x9c;

// From the abbreviations that Go's linker writes.
constexpr uint8_t kFunctionEntry = 3;
constexpr uint8_t kWrapperEntry = 4;

constexpr uint8_t kAddressSize = 8;
constexpr auto kProgramStart = std::to_array<uint8_t>({kExtended, 1 + kAddressSize, kSetAddress});

// Whether one byte less of advance_pc is needed once the special opcode takes one more step.
bool is_just_past_an_operand_size(uint32_t distance) {
  return distance == (1U << 7) - 1 || distance == (1U << 16) - 1 || distance == (1U << 21) - 1 ||
         distance == (1U << 28) - 1;
}

}  // namespace

LineProgram::LineProgram(Bytes& out) : out_(out) {
  out_.clear();
  out_.append(kProgramStart);
  put<uint64_t>(out_, 0);
}

void LineProgram::change_state(uint32_t file, bool ends_prologue) {
  if (file != file_) {
    out_.push_back(kSetFile);
    put_uleb128(out_, file + 1);
    file_ = file;
  }
  if (ends_prologue) out_.push_back(kSetPrologueEnd);
}

// A row ends in a special opcode, which takes as much of both moves as it can. Standard opcodes
// take the rest. The split is free in DWARF; this one gives Go's bytes.
void LineProgram::advance_far(uint32_t distance, int64_t lines) {
  constexpr int kTopAtFullRange = kLineBase + ((255 - kOpcodeBase) % kLineRange);
  int64_t special_lines = std::clamp<int64_t>(lines, kLineBase, kLineTop);
  uint32_t special_distance = std::min(distance, kPcRange);
  if (special_distance == kPcRange && special_lines > kTopAtFullRange) {
    const uint32_t beyond = distance - kPcRange;
    const bool needs_advance_line = lines > kLineTop;
    if (needs_advance_line && (beyond == 0 || beyond == kPcRange || is_just_past_an_operand_size(beyond))) {
      special_lines = kTopAtFullRange;
    } else {
      --special_distance;
    }
  }

  if (const uint32_t rest = distance - special_distance; rest > 0 && rest <= kPcRange) {
    out_.push_back(kConstAddPc);
    special_distance = distance - kPcRange;
  } else if (rest >= 1U << 14 && rest < 1U << 16) {
    out_.push_back(kFixedAdvancePc);
    put<uint16_t>(out_, static_cast<uint16_t>(rest));
  } else if (rest > 0) {
    out_.push_back(kAdvancePc);
    put_uleb128(out_, rest);
  }
  if (lines != special_lines) {
    out_.push_back(kAdvanceLine);
    put_sleb128(out_, lines - special_lines);
  }
  out_.push_back(special_opcode(special_distance, special_lines));
}

DebugSymbol LineProgram::finish(Object& object, SymbolId function) {
  out_.push_back(kAdvancePc);
  put_uleb128(out_, object[function].size - pc_);
  out_.append(std::to_array<uint8_t>({kExtended, 1, kEndSequence}));
  const Relocation start{kProgramStart.size(), function, 0, kAddressSize, RelocationKind::Address};
  return {object.storage.bytes.copy(out_), object.storage.relocations.copy({&start, 1})};
}

DebugSymbol describe_function(Object& object, SymbolId function, const Declaration& declaration,
                              bool is_dwarf5, Bytes& scratch) {
  const Symbol& symbol = object[function];
  Bytes& out = scratch;
  std::array<Relocation, 2> relocations{};
  size_t relocation_count = 0;
  const auto refer = [&](RelocationKind kind, uint8_t size, uint32_t addend) {
    relocations[relocation_count++] = {static_cast<uint32_t>(out.size()), function, addend, size, kind};
    put_low_bytes(out, 0, size);
  };

  out.clear();
  out.push_back(declaration.is_wrapper ? kWrapperEntry : kFunctionEntry);
  out.append(bytes_of(symbol.name));
  out.push_back(0);
  if (is_dwarf5) {
    refer(RelocationKind::DwarfTextIndex, 4, 0);
    put_uleb128(out, symbol.size);
  } else {
    refer(RelocationKind::Address, kAddressSize, 0);
    refer(RelocationKind::Address, kAddressSize, symbol.size);
  }
  out.append(std::to_array<uint8_t>({1, kCallFrameCfa}));
  if (declaration.is_wrapper) {
    out.push_back(1);  // It is a trampoline.
  } else {
    put<uint32_t>(out, declaration.file + 1);
    put_uleb128(out, static_cast<uint32_t>(declaration.line));
    out.push_back(symbol.is_static ? 0 : 1);
  }
  out.push_back(0);  // It has no children.
  return {object.storage.bytes.copy(out),
          object.storage.relocations.copy(std::span(relocations).first(relocation_count))};
}

}  // namespace nine::goobj
