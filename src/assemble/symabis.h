// -gensymabis: before Go compiles a package, it asks which symbols the assembly defines and uses.
// go_asm.h is still empty then, so any unknown word has to pass.
#pragma once

#include <span>
#include <string>

#include "assemble/options.h"
#include "release/platform.h"
#include "source/sources.h"
#include "support/bytes.h"
#include "target/target.h"

namespace nine {

// A line "def NAME ABI" or "ref NAME ABI" for each mention, in order. Throws FatalProblem.
Bytes list_symbol_abis(std::span<const std::string> paths, const Platform& platform, const Target& target,
                       const AssemblerOptions& options, Sources& sources);

}  // namespace nine
