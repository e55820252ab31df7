// What Go's runtime and linker expect of certain names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "goobj/object.h"

namespace nine::goobj {

inline constexpr std::string_view kUnlinkablePackage = "<unlinkable>";

// The numbers of the FUNCDATA and PCDATA tables that assemblers fill themselves.
inline constexpr int64_t kArgumentPointerMap = 0;
inline constexpr int64_t kLocalPointerMap = 1;
inline constexpr int64_t kArgumentInfo = 5;
inline constexpr int64_t kUnsafePointTable = 0;
inline constexpr int64_t kStackMapTable = 1;
inline constexpr int64_t kSafePoint = -1;
inline constexpr int64_t kUnsafePoint = -2;

inline constexpr std::string_view kPointerMapPrefix = "gclocals·";

inline bool is_pointer_map(const Symbol& symbol) { return symbol.name.starts_with(kPointerMapPrefix); }

// An import path as symbols start with it: a.b/c.v2 becomes a.b/c%2ev2.
std::string symbol_prefix(std::string_view package);

uint8_t function_id(std::string_view name, bool is_wrapper);

// The linker keeps the code and data of the FIPS 140 module together, so that it can hash them.
bool belongs_to_fips_module(const Symbol& symbol, std::string_view package);

// The kind that the object records.
SymbolKind recorded_kind(const Symbol& symbol, std::string_view package);

std::string base64(ByteView bytes);

}  // namespace nine::goobj
