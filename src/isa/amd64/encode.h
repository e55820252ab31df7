#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/amd64/inst.h"

namespace nine::amd64 {

// `encode` stores whole words, so it needs more room than the longest instruction.
inline constexpr size_t kEncodeRoom = 32;

struct Encoded {
  uint8_t length;
  uint8_t displacement_at;
  bool has_rex;
};

Encoded encode(const Inst& inst, uint8_t* out);

// Fills `count` bytes with the longest instructions that do nothing.
void encode_padding(size_t count, uint8_t* out);

}  // namespace nine::amd64
