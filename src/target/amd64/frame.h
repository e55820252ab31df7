// A function's frame, from high addresses to low:
//
//   arguments        x+0(FP) is the first
//   return address
//   saved BP         unless the function is frameless
//   locals           x-8(SP) is the first
//                    0(SP), the hardware's stack pointer
#pragma once

#include <cstdint>

#include "target/target.h"

namespace nine::amd64 {

inline constexpr int32_t kWordSize = 8;

// The runtime leaves this much below the stack guard, so a smaller frame needs no exact check.
inline constexpr int32_t kSmallFrame = 128;

struct Frame {
  int32_t locals = 0;
  bool saves_bp = false;
  bool checks_stack = false;

  int32_t size() const { return locals + (saves_bp ? kWordSize : 0); }
};

// Decides on the frame, and records what follows from it in `facts`.
Frame plan_frame(const Function& function, const Names& names, Code::Facts& facts);

}  // namespace nine::amd64
