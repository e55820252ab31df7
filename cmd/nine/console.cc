#include "console.h"

#include <unistd.h>

#include <cstdio>

#include "support/files.h"

namespace nine {

void print(const Producer& produce) { write_descriptor(STDOUT_FILENO, "the standard output", produce); }

void print(std::string_view text) {
  print([text](Output& output) { output.append(text); });
}

void print_to_stderr(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

bool stderr_has_colour() {
  return environment("NO_COLOR").empty() && environment("TERM") != "dumb" && isatty(STDERR_FILENO) != 0;
}

}  // namespace nine
