#include "syntax/names.h"

#include <cstring>

#include "support/bytes.h"

namespace nine {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
constexpr size_t kUsualNameCount = 256;

}  // namespace

// Only names longer than a word come here, so the last word can overlap the one before it.
size_t Names::Hash::operator()(std::string_view text) const {
  uint64_t state = text.size();
  for (size_t at = 0; at + kWord < text.size(); at += kWord)
    state = (*this)(state ^ load<uint64_t>(&text[at]));
  return (*this)(state ^ load<uint64_t>(&text[text.size() - kWord]));
}

Names::Names(const Vocabulary& vocabulary, std::string package_prefix)
    : vocabulary_(vocabulary), package_prefix_(std::move(package_prefix)) {
  // In a sparse table nearly every name is in its first slot, so the probe's branch is predictable.
  short_names_.max_load_factor(0.25F);
  short_names_.reserve(kUsualNameCount);
  entries_.push_back({});
  for (const std::string_view pseudo_register : {"SB", "FP", "SP", "PC"}) intern(pseudo_register);
}

NameId Names::intern(std::string_view text) {
  if (text.size() <= kWord) {
    uint64_t packed = 0;
    std::memcpy(&packed, text.data(), text.size());
    const auto [slot, is_new] = short_names_.try_emplace(packed);
    if (is_new) slot.value() = add(text);
    return slot->second;
  }
  const size_t hash = Hash()(text);
  if (const auto found = long_names_.find(text, hash); found != long_names_.end()) return found->second;
  const NameId id = add(text);
  long_names_.emplace(this->text(id), id);
  return id;
}

NameId Names::add(std::string_view text) {
  const NameId id{static_cast<uint32_t>(entries_.size())};
  const std::span<const char> kept = texts_.copy(text);
  entries_.push_back({
      .text = {kept.data(), kept.size()},
      .qualified = text.starts_with('.') ? NameId::None : id,
      .reg = vocabulary_.find_register(text),
  });
  return id;
}

NameId Names::qualify(NameId id) {
  const NameId full = intern(package_prefix_ + std::string(text(id)));
  entry(id).qualified = full;
  return full;
}

}  // namespace nine
