#pragma once

#include <string_view>

#include "support/output.h"

namespace nine {

// To standard output. These throw if it cannot be written.
void print(const Producer& produce);
void print(std::string_view text);

void print_to_stderr(std::string_view text);

bool stderr_has_colour();

}  // namespace nine
