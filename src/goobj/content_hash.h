// The hashes by which the linker merges equal symbols.
#pragma once

#include <array>
#include <cstdint>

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
  struct Remembered {
    ByteView table;
    ContentHash hash;
  };
  std::array<Remembered, 256> recent_{};
};

}  // namespace nine::goobj
