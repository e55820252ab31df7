// The command line of go tool asm.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "assemble/options.h"
#include "release/release.h"

namespace nine {

struct AsmRequest {
  AssemblerOptions options;
  std::vector<std::string> inputs;
  std::string output;
  bool lists_symbol_abis = false;
  bool shows_all_errors = false;
  std::string version;  // The value of -V, if it was given.
  std::string help;     // Text to print instead of doing anything.
};

// Throws UsageError.
AsmRequest parse_asm_flags(std::span<const std::string> arguments, const Release& release);

}  // namespace nine
