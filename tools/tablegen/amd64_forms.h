#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nine::tablegen {

// A line of isa/amd64/forms.txt, whose head explains the columns.
struct FormRow {
  std::string mnemonic;
  std::string operand_text;
  std::vector<std::string> operands;
  std::string fields;
  std::string access;
  std::vector<std::string> encoding;
  std::vector<std::string> traits;
  std::vector<std::string> features;

  // Whether the encoding or the traits hold this word.
  bool has(std::string_view word) const;
  bool is_legacy() const { return !has("vex") && !has("evex"); }
  bool uses_vector_registers() const;
  int immediate_size() const;

  // The bits of its first general register; 0 if it has none.
  int operand_size() const;
};

void read_forms(const std::string& path, std::vector<FormRow>& forms);

std::string print_forms(const std::vector<FormRow>& forms);

}  // namespace nine::tablegen
