#include "goobj/content_hash.h"

#include <algorithm>
#include <numeric>

#include "goobj/conventions.h"
#include "goobj/kinds.h"
#include "support/sha256.h"

namespace nine::goobj {
namespace {

constexpr size_t kShortTable = 32;

// `section` keeps apart equal bytes that the linker must place differently.
ContentHash hash_content(ByteView data, char section, ByteView relocations = {}) {
  std::array<uint8_t, 10> head{1};
  store<uint64_t>(&head[1], data.size());
  head[9] = static_cast<uint8_t>(section);
  while (!data.empty() && data.back() == 0) data = data.first(data.size() - 1);
  ContentHash hash{};
  std::copy_n(sha256({head, data, relocations}).begin(), hash.size(), hash.begin());
  return hash;
}

}  // namespace

ContentHash ContentHasher::hash_pc_table(ByteView table) {
  if (table.empty() || table.size() > kShortTable) return hash_content(table, 'P');
  Remembered& slot = recent_[std::accumulate(table.begin(), table.end(), size_t{0},
                                             [](size_t sum, uint8_t byte) { return (31 * sum) + byte; }) %
                             recent_.size()];
  if (text_of(slot.table) != text_of(table)) slot = {table, hash_content(table, 'P')};
  return slot.hash;
}

ContentHash ContentHasher::hash_symbol(const Symbol& symbol) const {
  constexpr uint8_t kTargetIsNamed = 2;
  Bytes relocations;
  for (const Relocation& relocation : symbol.relocations) {
    put<uint32_t>(relocations, relocation.offset);
    relocations.push_back(relocation.size);
    relocations.push_back(static_cast<uint8_t>(relocation_number(relocation.kind, release_)));
    put<int64_t>(relocations, relocation.addend);
    relocations.push_back(kTargetIsNamed);
    relocations.append(bytes_of(object_[relocation.target].name));
  }
  return hash_content(symbol.data, is_pointer_map(symbol) ? 'F' : '\0', relocations);
}

}  // namespace nine::goobj
