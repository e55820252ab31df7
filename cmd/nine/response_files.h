#pragma once

#include <span>
#include <string>
#include <vector>

#include "release/release.h"

namespace nine {

// The arguments, with each @file replaced by those that it holds.
std::vector<std::string> expand_response_files(std::span<const std::string> arguments,
                                               ResponseFileSyntax syntax);

}  // namespace nine
