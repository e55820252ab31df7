#include "console.h"

#include <unistd.h>

#include <array>

#include "support/files.h"

namespace nine {

void print(std::span<const ByteView> pieces) {
  if (const std::error_code error = write_all(STDOUT_FILENO, pieces))
    throw std::system_error(error, "cannot write the standard output");
}

void print(std::string_view text) { print(std::array{bytes_of(text)}); }

void print_to_stderr(std::string_view text) { write_all(STDERR_FILENO, std::array{bytes_of(text)}); }

bool stderr_has_colour() {
  return environment("NO_COLOR").empty() && environment("TERM") != "dumb" && isatty(STDERR_FILENO) != 0;
}

}  // namespace nine
