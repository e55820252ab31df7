#pragma once

#include <cstdint>

#include "support/bytes.h"

namespace nine::goobj {

// Writes a table that gives a value for each offset in a function. It is a list of runs: the
// change in value as a zig-zag varint, then the run's length in units of the shortest instruction.
class PcTableWriter {
 public:
  PcTableWriter(Bytes& out, int unit_shift, int32_t initial)
      : out_(out), unit_shift_(unit_shift), value_(initial) {}

  // Offsets must not go back. Of several values for one offset, the last counts.
  void set(uint32_t pc, int32_t value) {
    if (pc != pc_) flush();
    pc_ = pc;
    value_ = value;
  }

  void finish(uint32_t size) {
    flush();
    put_uleb128(out_, (size - run_start_) >> unit_shift_);
    out_.push_back(0);
  }

 private:
  void flush() {
    if (pc_ != 0) {
      if (value_ == run_value_) return;
      put_uleb128(out_, (pc_ - run_start_) >> unit_shift_);
    }
    const auto change =
        static_cast<int32_t>(static_cast<uint32_t>(value_) - static_cast<uint32_t>(run_value_));
    put_uleb128(out_, static_cast<uint32_t>(change << 1 ^ change >> 31));
    run_start_ = pc_;
    run_value_ = value_;
  }

  Bytes& out_;
  int unit_shift_;
  int32_t value_;
  uint32_t pc_ = 0;
  int32_t run_value_ = -1;
  uint32_t run_start_ = 0;
};

}  // namespace nine::goobj
