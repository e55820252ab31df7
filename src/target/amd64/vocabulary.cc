#include "target/amd64/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.h"
#include "target/amd64/registers.h"
#include "target/amd64/rule.h"
#include "target/amd64/suffix.h"

namespace nine::amd64 {
namespace {

// In the order of Embedded.
constexpr auto kEmbeddedNames =
    std::to_array<std::string_view>({"", "BCST", "SAE", "RN_SAE", "RD_SAE", "RU_SAE", "RZ_SAE"});

}  // namespace

Register Amd64Vocabulary::find_register(std::string_view name) const { return amd64::find_register(name); }
std::string Amd64Vocabulary::register_name(Register reg) const { return amd64::register_name(reg); }
std::vector<std::string> Amd64Vocabulary::register_names() const { return amd64::register_names(); }
Register Amd64Vocabulary::find_foreign_register(std::string_view name) const {
  return amd64::find_foreign_register(name);
}
std::span<const MnemonicName> Amd64Vocabulary::mnemonics() const { return kTables.names; }
std::string_view Amd64Vocabulary::mnemonic_name(Mnemonic mnemonic) const {
  return spelling_of(mnemonic).name;
}

std::string Amd64Vocabulary::describe_foreign_mnemonic(std::string_view name) const {
  const auto found = std::ranges::find(kTables.foreign_names, to_upper(name), &ForeignName::name);
  return found == kTables.foreign_names.end() ? "" : fmt::format("Go spells it {}", found->spellings);
}

bool Amd64Vocabulary::takes_label(Mnemonic mnemonic) const {
  return mnemonic == Mnemonic::Call || std::ranges::any_of(rules_for(mnemonic, 1), [](const Rule& rule) {
           return accepts(rule, 0, OperandClass::Branch);
         });
}

std::optional<uint8_t> Amd64Vocabulary::add_suffix(uint8_t so_far, std::string_view word) const {
  if (word == "Z" && !zeroes(so_far)) return so_far | kZeroingSuffix;
  const auto* found = std::ranges::find(kEmbeddedNames, word);
  if (so_far != 0 || found == kEmbeddedNames.end()) return std::nullopt;
  return found - kEmbeddedNames.begin();
}

std::string Amd64Vocabulary::suffix_text(uint8_t suffix) const {
  const std::string_view embedded = kEmbeddedNames[std::to_underlying(embedded_of(suffix))];
  return fmt::format("{}{}{}", embedded.empty() ? "" : ".", embedded, zeroes(suffix) ? ".Z" : "");
}

std::string_view Amd64Vocabulary::describe_suffixes() const {
  return "AVX-512 instructions take one of .BCST, .SAE, .RN_SAE, .RD_SAE, .RU_SAE and .RZ_SAE, and then .Z";
}

}  // namespace nine::amd64
