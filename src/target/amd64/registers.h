// Go's registers on amd64. A Register is a bank and the number that instructions encode. AX to
// R15 have no size of their own: the mnemonic gives it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/statement.h"

namespace nine::amd64 {

enum class Bank : uint8_t {
  None,
  General,
  Byte,
  HighByte,
  X87,
  Mmx,
  Mask,
  Xmm,
  Ymm,
  Zmm,
  Segment,
  Control,
  Debug,
  Test,
  System
};

inline constexpr size_t kBankSize = 32;
inline constexpr size_t kRegisterLimit = kBankSize * (std::to_underlying(Bank::System) + 1);

constexpr Register make_register(Bank bank, unsigned number) {
  return static_cast<Register>((std::to_underlying(bank) * kBankSize) + number);
}
constexpr Bank bank_of(Register reg) { return static_cast<Bank>(std::to_underlying(reg) / kBankSize); }
constexpr uint8_t number_of(Register reg) { return std::to_underlying(reg) % kBankSize; }

inline constexpr Register kAX = make_register(Bank::General, 0);
inline constexpr Register kDX = make_register(Bank::General, 2);
inline constexpr Register kSP = make_register(Bank::General, 4);
inline constexpr Register kBP = make_register(Bank::General, 5);
inline constexpr Register kR12 = make_register(Bank::General, 12);
inline constexpr Register kR14 = make_register(Bank::General, 14);  // Also called g: it holds the goroutine.
inline constexpr Register kR15 = make_register(Bank::General, 15);
inline constexpr Register kFS = make_register(Bank::Segment, 4);
inline constexpr Register kGS = make_register(Bank::Segment, 5);
inline constexpr Register kTLS = make_register(Bank::System, 5);  // No CPU has it: see thread_local.h.

Register find_register(std::string_view name);

// Takes Intel's names, in either case.
Register find_foreign_register(std::string_view name);

std::string register_name(Register reg);
std::vector<std::string> register_names();

}  // namespace nine::amd64
