#pragma once

#include "target/target.h"

namespace nine {

// Points each branch whose target is a JMP at where that JMP goes, as Go's assembler does.
void thread_jumps(const Function& function);

}  // namespace nine
