#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "support/arena.h"
#include "support/buffer.h"
#include "syntax/statement.h"
#include "syntax/vocabulary.h"

namespace nine {

// Every distinct identifier, stored once. The lexer hashes a name's text, and from then on all
// that is known about it is one array index away. The text is that of a symbol: it has . for ·
// and / for ∕, and the package before a leading ·.
class Names {
 public:
  Names(const Vocabulary& vocabulary, std::string package_prefix);

  NameId intern(std::string_view text);

  // For a name shorter than eight bytes, which `packed` holds with zeros after it. The lexer
  // spends its time here, so the table holds bare ids: the entry is needed next in any case.
  NameId intern_packed(uint64_t packed, std::string_view text) {
    const NameId id = slots_[mix(packed) >> shift_];
    return entry(id).head == packed ? id : intern(text);
  }

  size_t size() const { return entries_.size(); }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const std::string& package_prefix() const { return package_prefix_; }

  std::string_view text(NameId id) const { return {entry(id).text, entry(id).size}; }

  // With · and ∕ put back, for messages.
  std::string as_typed(NameId id) const;

  Register register_named(NameId id) const { return entry(id).reg; }

  Mnemonic mnemonic_named(NameId id) {
    Entry& name = entry(id);
    if (name.mnemonic == Mnemonic::None) [[unlikely]]
      name.mnemonic = find_mnemonic(vocabulary_, text(id));
    return name.mnemonic;
  }

  // The preprocessor's number for the macro of this name, or 0.
  uint32_t& macro(NameId id) { return entry(id).macro; }
  uint32_t macro(NameId id) const { return entry(id).macro; }

 private:
  struct Entry {
    uint64_t head = 0;  // The first eight bytes.
    const char* text = nullptr;
    uint32_t size = 0;
    uint32_t hash = 0;
    uint32_t macro = 0;
    Register reg = Register::None;
    Mnemonic mnemonic = Mnemonic::None;
  };
  static_assert(sizeof(Entry) == 32);

  static uint32_t mix(uint64_t word) { return static_cast<uint32_t>((word * 0x9e3779b97f4a7c15) >> 32); }

  Entry& entry(NameId id) { return entries_[std::to_underlying(id)]; }
  const Entry& entry(NameId id) const { return entries_[std::to_underlying(id)]; }
  void rebuild_slots(size_t count);

  const Vocabulary& vocabulary_;
  std::string package_prefix_;
  Buffer<Entry> entries_;
  Buffer<NameId> slots_;  // Open addressing, by the top bits of the hash.
  int shift_ = 0;
  Arena<char> texts_;
};

// A name or a part of one with · and ∕ put back.
std::string as_typed(std::string_view name);

}  // namespace nine
