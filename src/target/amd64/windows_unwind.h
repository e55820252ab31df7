#pragma once

#include <cstdint>

#include "target/amd64/lowered.h"
#include "target/code.h"

namespace nine::amd64 {

// The UNWIND_INFO that tells Windows about a prologue whose PUSHQ BP is at this step.
goobj::SymbolId describe_prologue_to_windows(const Context& context, const Statement& text, const Code& code,
                                             uint32_t push_step);

}  // namespace nine::amd64
