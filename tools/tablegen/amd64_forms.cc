#include "amd64_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>

#include "support/text.h"
#include "table.h"

namespace nine::tablegen {
namespace {

struct ImmediateKind {
  std::string_view name;
  int size;
};

ImmediateKind immediate_of(const FormRow& form) {
  const std::map<std::string_view, ImmediateKind> kinds = {
      {"imm8", {"Byte", 1}},         {"simm8", {"SignedByte", 1}}, {"rel8", {"SignedByte", 1}},
      {"imm16", {"Word", 2}},        {"imm32", {"Dword", 4}},      {"simm32", {"SignedDword", 4}},
      {"rel32", {"SignedDword", 4}}, {"imm64", {"Qword", 8}},
  };
  if (form.fields.contains('L')) return {"Register", 1};
  const size_t position = form.fields.rfind('I');
  return position == std::string::npos ? ImmediateKind{"None", 0} : kinds.at(form.operands[position]);
}

// The number in the word that starts with `lead`, or -1.
int number_after(const std::vector<std::string>& words, char lead, int base) {
  for (const std::string& word : words) {
    if (word[0] == lead && (base == 16 || std::isdigit(word[1]) != 0))
      return std::stoi(word.substr(1), nullptr, base);
  }
  return -1;
}

std::string_view first_of(const FormRow& form,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> choices,
                          std::string_view otherwise) {
  for (const auto& [word, result] : choices) {
    if (form.has(word)) return result;
  }
  return otherwise;
}

std::string print_modrm(const FormRow& form) {
  if (const int digit = number_after(form.encoding, '/', 10); digit >= 0)
    return fmt::format("ModRm::Digit, {}", digit);
  if (const int byte = number_after(form.encoding, '+', 16); byte >= 0)
    return fmt::format("ModRm::Fixed, {}", byte);
  if (form.fields.contains('O')) return "ModRm::InOpcode, 0";
  return form.fields.find_first_of("RM") != std::string::npos ? "ModRm::Operands, 0" : "ModRm::None, 0";
}

int shift_for(int bytes) { return bytes > 0 ? std::countr_zero(static_cast<unsigned>(bytes)) : 0; }

}  // namespace

bool FormRow::has(std::string_view word) const {
  return std::ranges::count(encoding, word) + std::ranges::count(traits, word) > 0;
}

bool FormRow::uses_vector_registers() const { return replace_all(operand_text, "imm", "").contains("mm"); }

int FormRow::immediate_size() const { return immediate_of(*this).size; }

int FormRow::operand_size() const {
  const std::map<std::string_view, int> sizes = {
      {"al", 8}, {"ax", 16}, {"eax", 32}, {"rax", 64}, {"r8", 8}, {"r16", 16}, {"r32", 32}, {"r64", 64},
  };
  for (const std::string& operand : operands) {
    if (const auto found = sizes.find(split(operand, '/')[0]); found != sizes.end()) return found->second;
  }
  return 0;
}

void read_forms(const std::string& path, std::vector<FormRow>& forms) {
  for_each_line(path, [&](std::string_view line) {
    const std::vector<std::string> columns = columns_of(line, 7);
    forms.push_back({columns[0], columns[1], words_of(replace_all(columns[1], ",", " ")), columns[2],
                     columns[3], words_of(columns[4]), words_of(columns[5]), words_of(columns[6])});
    const FormRow& form = forms.back();
    if (form.fields.size() != form.operands.size() || form.access.size() != form.operands.size()) {
      throw std::runtime_error("each operand needs a field and an access");
    }
  });
}

std::string print_forms(const std::vector<FormRow>& forms) {
  std::string out;
  for (const FormRow& form : forms) {
    const ImmediateKind immediate = immediate_of(form);
    out += fmt::format(
        "{{{:#04x}, Scheme::{}, Prefix::{}, Map::{}, {}, Immediate::{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, "
        "{}}},  // {} {}\n",
        number_after(form.encoding, '=', 16), first_of(form, {{"vex", "Vex"}, {"evex", "Evex"}}, "Legacy"),
        first_of(form, {{"66", "P66"}, {"f3", "PF3"}, {"f2", "PF2"}}, "None"),
        first_of(form,
                 {{"0f", "M0F"},
                  {"0f38", "M0F38"},
                  {"0f3a", "M0F3A"},
                  {"map5", "Map5"},
                  {"map6", "Map6"},
                  {"map7", "Map7"}},
                 "None"),
        print_modrm(form), immediate.name, immediate.size, first_of(form, {{"256", "1"}, {"512", "2"}}, "0"),
        shift_for(number_after(form.traits, 'n', 10)), shift_for(number_after(form.traits, 'b', 10)),
        form.has("w1"), form.has("o16"), form.has("a32"), form.has("zero"), form.has("round"),
        form.has("sae"), form.mnemonic, form.operand_text);
  }
  return out;
}

}  // namespace nine::tablegen
