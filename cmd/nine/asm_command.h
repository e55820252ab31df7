#pragma once

#include <span>
#include <string>

namespace nine {

// nine asm. Gives the exit status.
int run_asm(std::span<const std::string> arguments);

// go build -toolexec=nine, which passes a tool and its arguments.
int run_as_toolexec(std::span<const std::string> command);

}  // namespace nine
