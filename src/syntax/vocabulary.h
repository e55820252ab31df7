#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/statement.h"

namespace nine {

struct MnemonicName {
  std::string_view name;
  Mnemonic mnemonic;
};

// The mnemonics that every target has, sorted by name.
inline constexpr auto kCommonMnemonics = std::to_array<MnemonicName>({
    {"CALL", Mnemonic::Call},
    {"DATA", Mnemonic::Data},
    {"END", Mnemonic::End},
    {"FUNCDATA", Mnemonic::FuncData},
    {"GLOBL", Mnemonic::Globl},
    {"JMP", Mnemonic::Jmp},
    {"NOP", Mnemonic::Nop},
    {"PCALIGN", Mnemonic::PcAlign},
    {"PCALIGNMAX", Mnemonic::PcAlignMax},
    {"PCDATA", Mnemonic::PcData},
    {"RET", Mnemonic::Ret},
    {"TEXT", Mnemonic::Text},
});

// The words of one architecture. The parser asks about each distinct name once.
class Vocabulary {
 public:
  Vocabulary() = default;
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  virtual Register find_register(std::string_view name) const = 0;
  virtual std::string register_name(Register reg) const = 0;
  virtual std::vector<std::string> register_names() const = 0;

  // The register that a name from another assembler stands for, such as AX for %rax.
  virtual Register find_foreign_register(std::string_view name) const = 0;

  // Every spelling, sorted by name.
  virtual std::span<const MnemonicName> mnemonics() const = 0;
  virtual std::string_view mnemonic_name(Mnemonic mnemonic) const = 0;

  // What Go calls the instruction that the CPU's manual gives this name; empty if nothing.
  virtual std::string describe_foreign_mnemonic(std::string_view name) const = 0;

  virtual bool takes_label(Mnemonic mnemonic) const = 0;

  // The suffix that results when `.word` follows those so far.
  virtual std::optional<uint8_t> add_suffix(uint8_t so_far, std::string_view word) const = 0;
  virtual std::string suffix_text(uint8_t suffix) const = 0;
  virtual std::string_view describe_suffixes() const = 0;

 protected:
  ~Vocabulary() = default;
};

Mnemonic find_mnemonic(const Vocabulary& vocabulary, std::string_view name);
std::string_view name_of(const Vocabulary& vocabulary, Mnemonic mnemonic);

}  // namespace nine
