#include "syntax/vocabulary.h"

#include <algorithm>

namespace nine {
namespace {

Mnemonic search(std::span<const MnemonicName> sorted, std::string_view name) {
  const auto found = std::ranges::lower_bound(sorted, name, {}, &MnemonicName::name);
  return found != sorted.end() && found->name == name ? found->mnemonic : Mnemonic::None;
}

}  // namespace

Mnemonic find_mnemonic(const Vocabulary& vocabulary, std::string_view name) {
  const Mnemonic common = search(kCommonMnemonics, name);
  return common != Mnemonic::None ? common : search(vocabulary.mnemonics(), name);
}

std::string_view name_of(const Vocabulary& vocabulary, Mnemonic mnemonic) {
  if (mnemonic >= Mnemonic::FirstOfTarget) return vocabulary.mnemonic_name(mnemonic);
  return std::ranges::find(kCommonMnemonics, mnemonic, &MnemonicName::mnemonic)->name;
}

}  // namespace nine
