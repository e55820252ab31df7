// The pseudo-register TLS is the base of thread-local storage. Code may reach it in one
// instruction or in two:
//
//   MOVQ 8(TLS), BX        MOVQ TLS, AX
//                          MOVQ 8(AX)(TLS*1), BX
//
// Each system can do only one of them, and the assembler rewrites the other.
#pragma once

#include <cstdint>

#include "release/platform.h"

namespace nine::amd64 {

inline constexpr uint8_t kFsPrefix = 0x64;
inline constexpr uint8_t kGsPrefix = 0x65;

struct TlsModel {
  // Where MOVQ TLS, AX finds the base.
  enum class Base : uint8_t { Nowhere, Got, Variable, VariableThenGs, Plan9Privates, Fs };

  bool is_direct;          // One instruction.
  uint8_t direct_prefix;   // For 8(TLS); 0 if that cannot be written.
  bool relocates_direct;   // The linker adds to the 8 of 8(TLS).
  uint8_t indexed_prefix;  // For 8(AX)(TLS*1).
  bool relocates_indexed;
  Base base;

  TlsModel(System system, bool is_shared);
};

}  // namespace nine::amd64
