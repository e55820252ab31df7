// A rule pairs one of Go's spellings with one form: a line of spellings.txt, compiled.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "isa/amd64/inst.h"
#include "syntax/vocabulary.h"
#include "target/amd64/operand_class.h"

namespace nine::amd64 {

inline constexpr size_t kMaxOperands = 5;

struct Rule {
  static constexpr uint8_t kUnlessMovesAreShortened = 1;
  static constexpr uint8_t kFirstPitfall = 2;

  FormId form;
  std::array<uint8_t, kMaxOperands> patterns;  // Indexes into RuleTables::accepted.
  std::array<Field, kMaxOperands> fields;
  // One bit for each operand.
  uint8_t reads;
  uint8_t writes;
  uint8_t byte_sized;   // The CPU takes 8 bits of it.
  uint8_t narrows;      // Go takes AX for AL, and so on.
  uint8_t takes_bytes;  // AL or AH may be written.
  bool rm_is_reg;       // One operand fills both fields.
  uint8_t note;         // 0, one of the constants above, or that plus an index into `pitfalls`.
};

// Why a rule's bytes do not do what its statement says.
struct Pitfall {
  std::string_view message;
  std::string_view fix;
};

struct Spelling {
  std::string_view name;
  std::array<uint16_t, kMaxOperands + 2> first_rule;  // For each count of operands, and the end.
  bool is_32_bit_only;
};

// One of Intel's names that Go does not use, and what it uses instead.
struct ForeignName {
  std::string_view name;
  std::string_view spellings;
};

struct RuleTables {
  std::span<const Rule> rules;
  std::span<const ClassSet> accepted;
  std::span<const std::string_view> pattern_texts;
  std::span<const Pitfall> pitfalls;
  std::span<const Spelling> spellings;  // By Mnemonic.
  std::span<const MnemonicName> names;
  std::span<const ForeignName> foreign_names;
};

extern const RuleTables kTables;

inline const Spelling& spelling_of(Mnemonic mnemonic) {
  return kTables.spellings[std::to_underlying(mnemonic)];
}

inline std::span<const Rule> rules_for(Mnemonic mnemonic, size_t operand_count) {
  if (operand_count > kMaxOperands) return {};
  const auto& first = spelling_of(mnemonic).first_rule;
  return {kTables.rules.data() + first[operand_count], kTables.rules.data() + first[operand_count + 1]};
}

inline bool accepts(const Rule& rule, size_t position, OperandClass operand) {
  return (kTables.accepted[rule.patterns[position]] & set_of(operand)) != 0;
}

}  // namespace nine::amd64
