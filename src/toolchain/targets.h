#pragma once

#include <string_view>

#include "target/target.h"

namespace nine {

// Null if nine does not know the architecture.
const Target* find_target(std::string_view name);

}  // namespace nine
