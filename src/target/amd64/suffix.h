// The AVX-512 suffixes, as Statement::suffix holds them: at most one of .BCST, .SAE and the
// roundings, and then perhaps .Z.
#pragma once

#include <cstdint>

#include "isa/amd64/inst.h"

namespace nine::amd64 {

inline constexpr uint8_t kZeroingSuffix = 8;

constexpr Embedded embedded_of(uint8_t suffix) { return static_cast<Embedded>(suffix % kZeroingSuffix); }
constexpr bool zeroes(uint8_t suffix) { return (suffix & kZeroingSuffix) != 0; }

}  // namespace nine::amd64
