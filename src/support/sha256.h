#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "support/bytes.h"

namespace nine {

using Digest = std::array<uint8_t, 32>;

// The hash of the parts, one after another.
Digest sha256(std::initializer_list<ByteView> parts);

}  // namespace nine
