#pragma once

#include <tsl/robin_map.h>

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
// that is known about it is one array index away. The text has . for · and / for ∕.
class Names {
 public:
  // `package_prefix` is what a leading · stands for.
  Names(const Vocabulary& vocabulary, std::string package_prefix);

  NameId intern(std::string_view text);

  // For a name of at most eight bytes, which `packed` holds with zeros after it.
  NameId intern_packed(uint64_t packed, std::string_view text) {
    const auto found = short_names_.find(packed);
    return found != short_names_.end() ? found->second : intern(text);
  }

  size_t size() const { return entries_.size(); }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const std::string& package_prefix() const { return package_prefix_; }

  std::string_view text(NameId id) const { return entry(id).text; }
  Register register_named(NameId id) const { return entry(id).reg; }

  Mnemonic mnemonic_named(NameId id) {
    Entry& name = entry(id);
    if (name.mnemonic == Mnemonic::None) [[unlikely]]
      name.mnemonic = find_mnemonic(vocabulary_, name.text);
    return name.mnemonic;
  }

  // The name with the package in front, if it starts with ·.
  NameId qualified(NameId id) {
    const NameId known = entry(id).qualified;
    return known != NameId::None ? known : qualify(id);
  }

  // The preprocessor's number for the macro of this name, or 0.
  uint32_t& macro(NameId id) { return entry(id).macro; }
  uint32_t macro(NameId id) const { return entry(id).macro; }

 private:
  struct Entry {
    std::string_view text;
    uint32_t macro = 0;
    NameId qualified = NameId::None;
    Register reg = Register::None;
    Mnemonic mnemonic = Mnemonic::None;
  };

  struct Hash {
    size_t operator()(uint64_t packed) const;
    size_t operator()(std::string_view text) const;
  };

  Entry& entry(NameId id) { return entries_[std::to_underlying(id)]; }
  const Entry& entry(NameId id) const { return entries_[std::to_underlying(id)]; }
  NameId add(std::string_view text);
  NameId qualify(NameId id);

  const Vocabulary& vocabulary_;
  std::string package_prefix_;
  Buffer<Entry> entries_;
  Arena<char> texts_;
  tsl::robin_map<uint64_t, NameId, Hash> short_names_;
  tsl::robin_map<std::string_view, NameId, Hash> long_names_;
};

inline size_t Names::Hash::operator()(uint64_t packed) const {
  const __uint128_t product = __uint128_t{packed} * 0x9e3779b97f4a7c15;
  return static_cast<size_t>(product >> 64) ^ static_cast<size_t>(product);
}

}  // namespace nine
