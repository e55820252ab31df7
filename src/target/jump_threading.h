#pragma once

#include <span>

#include "syntax/statement.h"

namespace nine {

// Points each branch whose target is a JMP at where that JMP goes, as Go's assembler does.
void thread_jumps(std::span<Statement> statements);

}  // namespace nine
