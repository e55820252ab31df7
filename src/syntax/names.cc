#include "syntax/names.h"

#include <bit>
#include <cstring>

#include "support/bytes.h"
#include "support/text.h"
#include "syntax/literals.h"

namespace nine {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
constexpr size_t kFirstSlotCount = 1024;

// Few names get a sparse table, in which nearly each is in its first slot. Many get a dense one.
size_t slots_needed(size_t names) { return names * (names < 4096 ? 8 : 2); }

// Whether two texts of one length are equal after their first word.
bool has_same_tail(const char* first, std::string_view second) {
  if (second.size() <= kWord) return true;
  if (second.size() > 2 * kWord) return std::string_view(first, second.size()) == second;
  const size_t last = second.size() - kWord;
  return load<uint64_t>(first + last) == load<uint64_t>(&second[last]);
}

}  // namespace

Names::Names(const Vocabulary& vocabulary, std::string package_prefix)
    : vocabulary_(vocabulary), package_prefix_(std::move(package_prefix)) {
  entries_.room(kFirstSlotCount / 8);
  entries_.push_back({});
  rebuild_slots(kFirstSlotCount);
  for (const std::string_view pseudo_register : {"SB", "FP", "SP", "PC"}) intern(pseudo_register);
}

NameId Names::intern(std::string_view text) {
  uint64_t head = 0;
  uint64_t state = 0;
  if (text.size() < kWord) {
    for (size_t i = 0; i < text.size(); ++i) head |= uint64_t{static_cast<uint8_t>(text[i])} << (8 * i);
    state = head;
  } else {
    head = load<uint64_t>(text.data());
    for (size_t at = 0; at + kWord < text.size(); at += kWord) {
      state = std::rotl((state ^ load<uint64_t>(&text[at])) * 0xff51afd7ed558ccd, 29);
    }
    state ^= load<uint64_t>(&text[text.size() - kWord]);  // It may overlap the word before.
  }

  const uint32_t hash = mix(state);
  size_t slot = hash >> shift_;
  for (; slots_[slot] != NameId::None; slot = (slot + 1) & (slots_.size() - 1)) {
    const NameId id = slots_[slot];
    const Entry& known = entry(id);
    if (known.hash == hash && known.head == head && known.size == text.size() &&
        has_same_tail(known.text, text))
      return id;
  }

  const NameId id{static_cast<uint32_t>(entries_.size())};
  slots_[slot] = id;
  entries_.push_back({head, texts_.copy(text).data(), static_cast<uint32_t>(text.size()), hash, 0,
                      vocabulary_.find_register(text)});
  if (slots_needed(entries_.size()) > slots_.size()) rebuild_slots(2 * slots_.size());
  return id;
}

void Names::rebuild_slots(size_t count) {
  slots_.clear();
  slots_.pad_to(count);
  shift_ = 32 - std::countr_zero(count);
  for (uint32_t number = 1; number < entries_.size(); ++number) {
    size_t slot = entries_[number].hash >> shift_;
    while (slots_[slot] != NameId::None) slot = (slot + 1) & (count - 1);
    slots_[slot] = NameId{number};
  }
}

std::string Names::as_typed(NameId id) const {
  const std::string_view name = text(id);
  return nine::as_typed(name.starts_with(package_prefix_ + '.') ? name.substr(package_prefix_.size()) : name);
}

std::string as_typed(std::string_view name) {
  return replace_all(replace_all(name, ".", kMiddleDot), "/", kDivisionSlash);
}

}  // namespace nine
