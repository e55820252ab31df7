#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "asm_command.h"
#include "console.h"
#include "support/flags.h"
#include "support/text.h"

namespace nine {
namespace {

constexpr int kFaultInInput = 1;
constexpr int kWrongUsage = 2;

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(std::span<const std::string> arguments);
};

constexpr std::array kCommands = {
    Command{"asm", "assemble Go assembly, as go tool asm does", run_asm},
};

std::string usage() {
  std::string text =
      "nine is a toolchain for Go's assembly language.\n\n"
      "usage: nine COMMAND [flags] [arguments]\n"
      "       go build -toolexec=nine\n\ncommands:\n";
  for (const Command& command : kCommands)
    text += fmt::format("  {:<10} {}\n", command.name, command.summary);
  return text + "\n'nine COMMAND -h' lists a command's flags.\n";
}

// The go command passes each tool by its path, and asks the C compiler for its version by name.
bool is_toolexec_call(std::span<const std::string> arguments) {
  return (arguments[0].contains('/') && !arguments[0].ends_with(".s")) ||
         (arguments.size() > 1 && arguments[1] == "-###");
}

int dispatch(std::span<const std::string> arguments) {
  if (arguments.empty()) {
    print_to_stderr(usage());
    return kWrongUsage;
  }
  const std::string& word = arguments[0];
  if (const auto* command = std::ranges::find(kCommands, word, &Command::name); command != kCommands.end()) {
    try {
      return command->run(arguments.subspan(1));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}\n'nine {} -h' lists the flags.", error.what(), word));
    }
  }
  if (word == "help" || word == "-h" || word == "-help" || word == "--help") {
    print(usage());
    return 0;
  }
  if (is_toolexec_call(arguments)) return run_as_toolexec(arguments);
  throw UsageError(fmt::format("unknown command {}\n\n{}", word, trim(usage())));
}

int complain(const std::exception& error, int status) {
  print_to_stderr("nine: ");
  print_to_stderr(error.what());
  print_to_stderr("\n");
  return status;
}

}  // namespace
}  // namespace nine

int main(int argc, char** argv) try {
  return nine::dispatch(std::vector<std::string>(argv + 1, argv + argc));
} catch (const nine::UsageError& error) {
  return nine::complain(error, nine::kWrongUsage);
} catch (const std::exception& error) {
  return nine::complain(error, nine::kFaultInInput);
}
