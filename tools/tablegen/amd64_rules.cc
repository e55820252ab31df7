#include "amd64_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "amd64_patterns.h"
#include "support/text.h"
#include "syntax/vocabulary.h"
#include "target/amd64/rule.h"

namespace nine::tablegen {
namespace {

using amd64::kMaxOperands;

// One of Go's operands in one rule.
struct Slot {
  std::string types;
  std::vector<size_t> intel_operands{};
  bool is_mask = false;
};

using Slots = std::vector<Slot>;

// item = "none" | type ":" types | ( "_" | digit { "+" digit } ) [ ":" types ]
Slots slots_of(const Choice& choice, const FormRow& form) {
  Slots slots;
  std::map<std::string_view, std::string_view> retyped;
  bool is_listed = false;
  for (const std::string& item : choice.operands) {
    const std::vector<std::string_view> parts = split(item, ':');
    if (std::isalpha(item[0]) != 0 && item != "none") {
      retyped[parts[0]] = parts[1];
      continue;
    }
    is_listed = true;
    if (item == "none") continue;
    Slot& slot = slots.emplace_back();
    for (const char digit : parts[0]) {
      if (std::isdigit(digit) != 0) slot.intel_operands.push_back(static_cast<size_t>(digit - '1'));
    }
    slot.types = parts.size() > 1 ? parts[1] : form.operands.at(slot.intel_operands.at(0));
  }
  for (size_t i = form.operands.size(); !is_listed && i-- > 0;) slots.push_back({form.operands[i], {i}});
  for (Slot& slot : slots) {
    if (retyped.contains(slot.types)) slot.types = retyped[slot.types];
  }
  return slots;
}

// Go's operand lists for a form: without a mask, with one, or both.
std::vector<Slots> variants_of(const Choice& choice, const FormRow& form) {
  Slots slots = slots_of(choice, form);
  std::vector<Slots> variants;
  if (!form.has("needmask")) variants.push_back(slots);
  if (form.has("mask") || form.has("needmask")) {
    slots.insert(slots.end() - 1, {.types = "mask", .is_mask = true});
    variants.push_back(slots);
  }
  return variants;
}

std::string_view field_of(const Slot& slot, const FormRow& form) {
  if (slot.is_mask) return "Mask";
  switch (slot.intel_operands.empty() ? '-' : form.fields[slot.intel_operands[0]]) {
    case 'R': return "Reg";
    case 'M':
    case 'O': return "Rm";
    case 'V': return "Vvvv";
    case 'L': return "Is4";
    default: return "Unused";
  }
}

// Names in the order of their numbers. The common ones come first, with gaps.
std::vector<std::string> number_names(const Spellings& spellings) {
  std::vector<std::string> names(std::to_underlying(Mnemonic::FirstOfTarget));
  for (const MnemonicName& common : kCommonMnemonics)
    names[std::to_underlying(common.mnemonic)] = common.name;
  for (const auto& [name, choices] : spellings.choices) {
    if (std::ranges::count(kCommonMnemonics, name, &MnemonicName::name) == 0) names.push_back(name);
  }
  return names;
}

class Printer {
 public:
  Printer(const Spellings& spellings, const std::vector<FormRow>& forms)
      : spellings_(spellings), forms_(forms) {}

  std::string print() {
    const std::vector<std::string> names = number_names(spellings_);
    for (const std::string& name : names) add_spelling(name);
    std::string accepted;
    std::string texts;
    for (const Pattern& pattern : patterns_) {
      accepted += fmt::format("{:#x},\n", pattern.classes);
      texts += fmt::format("\"{}\",\n", pattern.text);
    }
    return array("Rule kRules", rules_) + array("ClassSet kAccepted", accepted) +
           array("std::string_view kPatternTexts", texts) + array("Pitfall kPitfalls", pitfalls_) +
           array("Spelling kSpellings", spelling_rows_) + array("MnemonicName kNames", sorted_names(names)) +
           array("ForeignName kForeignNames", foreign_names());
  }

 private:
  static std::string array(std::string_view declaration, std::string_view rows) {
    return fmt::format("constexpr {}[] = {{\n{}}};\n", declaration, rows);
  }

  void add_spelling(const std::string& name) {
    const auto found = spellings_.choices.find(name);
    std::vector<size_t> first_rule;
    for (size_t count = 0; count <= kMaxOperands + 1; ++count) {
      first_rule.push_back(rule_count_);
      if (found == spellings_.choices.end()) continue;
      for (const Choice& choice : found->second) {
        for (const Slots& slots : variants_of(choice, forms_[choice.form])) {
          if (slots.size() == count) add_rule(name, choice, slots);
        }
      }
    }
    spelling_rows_ += fmt::format("{{\"{}\", {{{}}}, {}}},\n", name, fmt::join(first_rule, ", "),
                                  spellings_.only_32_bit.contains(name));
  }

  void add_rule(const std::string& name, const Choice& choice, Slots slots) {
    const FormRow& form = forms_[choice.form];
    slots.resize(kMaxOperands, {"absent"});
    std::vector<size_t> patterns;
    std::vector<std::string_view> fields;
    for (const Slot& slot : slots) {
      patterns.push_back(number_of(pattern_for(slot.types, form.has("evex"))));
      fields.push_back(field_of(slot, form));
    }
    const auto bits = [&](const auto& test) {
      unsigned set = 0;
      for (size_t i = 0; i < slots.size(); ++i) set |= test(slots[i]) ? 1U << i : 0;
      return set;
    };
    const auto any_intel = [&](const auto& test) {
      return bits([&](const Slot& slot) { return std::ranges::any_of(slot.intel_operands, test); });
    };
    const auto narrows = [&](const Slot& slot) {
      return slot.types.starts_with("r8") || (slot.types == "cl" && form.operand_size() == 8);
    };
    rules_ +=
        fmt::format("{{FormId{{{}}}, {{{}}}, {{{}}}, {}, {}, {}, {}, {}, {}, {}}},  // {}\n", choice.form,
                    fmt::join(patterns, ", "), fmt::join(fields, ", "),
                    any_intel([&](size_t i) { return form.access[i] != 'w'; }),
                    any_intel([&](size_t i) { return form.access[i] == 'w' || form.access[i] == 'x'; }),
                    any_intel([&](size_t i) { return form.operands[i].starts_with("r8"); }), bits(narrows),
                    bits([&](const Slot& slot) { return narrows(slot) || slot.types.starts_with("rb"); }),
                    bits([](const Slot& slot) { return slot.intel_operands.size() > 1; }) != 0,
                    note_number(choice.note), name);
    ++rule_count_;
  }

  size_t number_of(const Pattern& pattern) {
    const auto number = static_cast<size_t>(std::ranges::find(patterns_, pattern) - patterns_.begin());
    if (number == patterns_.size()) patterns_.push_back(pattern);
    return number;
  }

  // note = "" | "unless-moves-are-shortened" | "wrong:" message ";" fix
  size_t note_number(std::string_view note) {
    if (note.empty()) return 0;
    if (note == "unless-moves-are-shortened") return amd64::Rule::kUnlessMovesAreShortened;
    const std::vector<std::string_view> parts = split(split(note, ':').at(1), ';');
    pitfalls_ += fmt::format("{{\"{}\", \"{}\"}},\n", trim(parts.at(0)), trim(parts.at(1)));
    return amd64::Rule::kFirstPitfall + pitfall_count_++;
  }

  std::string sorted_names(const std::vector<std::string>& names) const {
    std::map<std::string, size_t> numbers;
    for (size_t i = std::to_underlying(Mnemonic::FirstOfTarget); i < names.size(); ++i) numbers[names[i]] = i;
    for (const auto& [alias, name] : spellings_.aliases) numbers[alias] = numbers.at(name);
    std::string rows;
    for (const auto& [name, number] : numbers)
      rows += fmt::format("{{\"{}\", Mnemonic{{{}}}}},\n", name, number);
    return rows;
  }

  std::string foreign_names() const {
    std::map<std::string, std::set<std::string>> spelt_as;
    for (const auto& [name, choices] : spellings_.choices) {
      for (const Choice& choice : choices) {
        const std::string intel = to_upper(forms_[choice.form].mnemonic);
        if (!spellings_.choices.contains(intel) && !spellings_.aliases.contains(intel))
          spelt_as[intel].insert(name);
      }
    }
    std::string rows;
    for (const auto& [intel, names] : spelt_as)
      rows += fmt::format("{{\"{}\", \"{}\"}},\n", intel, fmt::join(names, ", "));
    return rows;
  }

  const Spellings& spellings_;
  const std::vector<FormRow>& forms_;
  std::vector<Pattern> patterns_;
  std::string rules_;
  std::string spelling_rows_;
  std::string pitfalls_;
  size_t rule_count_ = 0;
  size_t pitfall_count_ = 0;
};

}  // namespace

std::string print_mnemonics(const Spellings& spellings) {
  const std::vector<std::string> names = number_names(spellings);
  std::string out = fmt::format("inline constexpr size_t kCount = {};\n", names.size());
  for (size_t i = std::to_underlying(Mnemonic::FirstOfTarget); i < names.size(); ++i) {
    out += fmt::format("inline constexpr Mnemonic {}{{{}}};\n", names[i], i);
  }
  return out;
}

std::string print_rules(const Spellings& spellings, const std::vector<FormRow>& forms) {
  return Printer(spellings, forms).print();
}

}  // namespace nine::tablegen
