// Go's numbers and names for the kinds of symbols and relocations.
#pragma once

#include <cstdint>
#include <string_view>

#include "goobj/object.h"
#include "release/release.h"

namespace nine::goobj {

uint16_t relocation_number(RelocationKind kind, const Release& release);
std::string_view name_of(RelocationKind kind);
std::string_view name_of(SymbolKind kind);

}  // namespace nine::goobj
