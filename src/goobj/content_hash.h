// The hashes by which the linker merges equal symbols.
#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "goobj/object.h"
#include "release/release.h"

namespace nine::goobj {

using ContentHash = std::array<uint8_t, 16>;

class ContentHasher {
 public:
  ContentHasher(const Object& object, const Release& release) : object_(object), release_(release) {}

  ContentHash hash_pc_table(ByteView table);

  // Its relocations must point at named symbols.
  ContentHash hash_symbol(const Symbol& symbol) const;

 private:
  const Object& object_;
  const Release& release_;
  // Most tables are a few bytes that depend only on the function's size, and they recur.
  tsl::robin_map<std::string_view, ContentHash> short_tables_;
};

}  // namespace nine::goobj
