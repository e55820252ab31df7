// A function's share of .debug_line and .debug_info. The linker writes the headers around them.
#pragma once

#include <cstdint>

#include "goobj/object.h"
#include "support/bytes.h"

namespace nine::goobj {

class LineProgram {
 public:
  explicit LineProgram(Bytes& out);

  // Says that the instruction at `pc` is on this line. Files count from 0.
  void add(uint32_t pc, uint32_t file, int32_t line, bool ends_prologue) {
    if (file != file_ || ends_prologue) [[unlikely]] {
      change_state(file, ends_prologue);
    } else if (line == line_) {
      return;
    }
    const uint32_t distance = pc - pc_;
    const int64_t lines = int64_t{line} - line_;
    if (distance < kPcRange && lines >= kLineBase && lines <= kLineTop) [[likely]] {
      out_.push_back(special_opcode(distance, lines));
    } else {
      advance_far(distance, lines);
    }
    pc_ = pc;
    line_ = line;
  }

  DebugSymbol finish(Object& object, SymbolId function);

 private:
  // One special opcode moves by up to this much, as the header from Go's linker declares.
  static constexpr int kOpcodeBase = 11;
  static constexpr int kLineBase = -4;
  static constexpr int kLineRange = 10;
  static constexpr int kLineTop = kLineBase + kLineRange - 1;
  static constexpr uint32_t kPcRange = (255 - kOpcodeBase) / kLineRange;

  static uint8_t special_opcode(uint32_t distance, int64_t lines) {
    return static_cast<uint8_t>(kOpcodeBase + (int64_t{distance} * kLineRange) + lines - kLineBase);
  }

  void change_state(uint32_t file, bool ends_prologue);
  void advance_far(uint32_t distance, int64_t lines);

  Bytes& out_;
  uint32_t pc_ = 0;
  uint32_t file_ = 0;
  int32_t line_ = 1;
};

struct Declaration {
  uint32_t file;
  int32_t line;
  bool is_wrapper;
};

// The entry that describes a function. `scratch` is overwritten.
DebugSymbol describe_function(Object& object, SymbolId function, const Declaration& declaration,
                              bool is_dwarf5, Bytes& scratch);

}  // namespace nine::goobj
