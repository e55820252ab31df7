#pragma once

#include <expected>
#include <span>
#include <string>
#include <system_error>

namespace nine {

// Runs a command to its end and gives what it printed, both streams together. A failure gives
// that text, or the reason why the command did not start.
std::expected<std::string, std::string> run_command(std::span<const std::string> command);

// Turns this process into the command. Returns only if that fails.
std::error_code become_command(std::span<const std::string> command);

// Where PATH finds a program; empty if nowhere.
std::string find_on_path(const std::string& program);

// The linker's hash of this executable, in hexadecimal: it differs whenever the code does.
std::string own_build_id();

}  // namespace nine
