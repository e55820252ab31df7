#pragma once

#include "syntax/vocabulary.h"

namespace nine::amd64 {

class Amd64Vocabulary final : public Vocabulary {
 public:
  Register find_register(std::string_view name) const override;
  std::string register_name(Register reg) const override;
  std::vector<std::string> register_names() const override;
  Register find_foreign_register(std::string_view name) const override;
  std::span<const MnemonicName> mnemonics() const override;
  std::string_view mnemonic_name(Mnemonic mnemonic) const override;
  std::string describe_foreign_mnemonic(std::string_view name) const override;
  bool takes_label(Mnemonic mnemonic) const override;
  std::optional<uint8_t> add_suffix(uint8_t so_far, std::string_view word) const override;
  std::string suffix_text(uint8_t suffix) const override;
  std::string_view describe_suffixes() const override;
};

}  // namespace nine::amd64
