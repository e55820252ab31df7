// Most mistakes are found by trying their cure: if the statement fits with its operands swapped,
// or a register in parentheses, then that was the mistake.

#include "target/amd64/mismatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "syntax/printer.h"
#include "target/amd64/classify.h"
#include "target/amd64/expander.h"
#include "target/amd64/mnemonics.h"
#include "target/amd64/select.h"

namespace nine::amd64 {
namespace {

class Diagnosis {
 public:
  Diagnosis(const Statement& statement, const Context& context)
      : statement_(statement),
        context_(context),
        name_(spelling_of(statement.mnemonic).name),
        classes_(classify_operands(statement)) {}

  Problem explain() const {
    if (spelling_of(statement_.mnemonic).is_32_bit_only) {
      return {statement_.place.location, fmt::format("{} does not exist in 64-bit mode", name_),
              name_.starts_with("PUSH") || name_.starts_with("POP") ? "use PUSHQ or POPQ" : ""};
    }
    if (statement_.count <= kMaxOperands) {
      for (const auto guess : {&Diagnosis::suffix, &Diagnosis::branch_target, &Diagnosis::two_addresses,
                               &Diagnosis::comparison_order, &Diagnosis::one_operand}) {
        if (std::optional<Problem> problem = (this->*guess)()) return std::move(*problem);
      }
    }
    return general();
  }

 private:
  bool fits(const Classes& classes) const {
    return find_rule(statement_, classes, *context_.platform.release) != nullptr;
  }

  bool fits_with(size_t position, OperandClass other) const {
    Classes classes = classes_;
    classes[position] = other;
    return fits(classes);
  }

  std::string text_of(size_t position) const { return to_string(statement_[position], context_.names); }

  std::optional<Problem> suffix() const {
    if (statement_.suffix == 0 || find_rule(statement_.with(statement_.mnemonic, statement_.operands()),
                                            classes_, *context_.platform.release) == nullptr) {
      return std::nullopt;
    }
    return Problem{statement_.place.location, fmt::format("{} takes no suffix with these operands", name_),
                   "only AVX-512 forms do"};
  }

  std::optional<Problem> branch_target() const {
    if (statement_.count == 0 || !context_.names.vocabulary().takes_label(statement_.mnemonic))
      return std::nullopt;
    const Operand& target = statement_.last();
    if (statement_.mnemonic == Mnemonic::Call) {
      if (target.kind != OperandKind::Branch) return std::nullopt;
      return Problem{target.location, "CALL cannot go to a label",
                     "make the target a function, and write CALL ·name(SB)"};
    }
    if (!fits_with(statement_.count - 1U, OperandClass::Branch)) return std::nullopt;
    Problem problem{target.location, fmt::format("{} needs a label as its target", name_)};
    if (target.kind == OperandKind::Register) {
      problem.message += fmt::format(", and {} is a register's name", text_of(statement_.count - 1U));
      problem.fix = "if it is meant as a label, give the label another name";
    } else if (target.anchor == Anchor::SB) {
      problem.fix = "only JMP goes to a function: branch to a label, and put the JMP there";
    } else {
      problem.fix = "listings show offsets, but source cannot use them: put a label at the target";
    }
    return problem;
  }

  std::optional<Problem> two_addresses() const {
    if (std::ranges::count(classes_, OperandClass::Memory) < 2) return std::nullopt;
    const Operand* blamed = &statement_.last();
    std::string fix = "move one of them through a register";
    for (const Operand& operand : statement_.operands()) {
      if (!is_bare_number(operand)) continue;
      blamed = &operand;
      fix = fmt::format("a number without $ is an address; write ${}", operand.value);
    }
    return Problem{blamed->location, fmt::format("{} cannot have two operands in memory", name_), fix};
  }

  std::optional<Problem> comparison_order() const {
    if (statement_.count != 2 || classes_[0] > OperandClass::Wide || !fits({classes_[1], classes_[0]}))
      return std::nullopt;
    if (!name_.starts_with("CMP")) return std::nullopt;
    return Problem{
        statement_[0].location,
        fmt::format("{} takes the constant last: unlike other instructions, it is in Intel's order", name_),
        fmt::format("write {} {}, {}", name_, text_of(1), text_of(0))};
  }

  std::optional<Problem> one_operand() const {
    for (size_t i = 0; i < statement_.count; ++i) {
      if (std::optional<Problem> problem = explain_operand(i)) return problem;
    }
    return std::nullopt;
  }

  std::optional<Problem> explain_operand(size_t i) const {
    using enum OperandClass;
    const Operand& operand = statement_[i];
    const auto problem = [&](std::string message, std::string fix) {
      return Problem{operand.location, std::move(message), std::move(fix)};
    };
    if (operand.kind == OperandKind::Integer && fits_with(i, One)) return explain_range(i);
    if (operand.kind == OperandKind::Integer && i == 0 && float_width(statement_.mnemonic) != 0 &&
        fits_with(i, Memory))
      return problem(fmt::format("{} takes a floating-point constant", name_),
                     fmt::format("write $({}.0)", operand.value));
    if (is_bare_number(operand) && fits_with(i, One))
      return problem("a number without $ is an address", fmt::format("write ${}", operand.value));
    if (name_.starts_with("LEA") && i == 0 && bank_of(operand.reg) == Bank::General && fits_with(i, Memory)) {
      return problem(fmt::format("{} takes an address, not a register", name_),
                     fmt::format("write ({})", text_of(i)));
    }
    if (classes_[i] == K0 && fits_with(i, K1To7))
      return problem("K0 cannot be a mask", "use K1 to K7, or leave the mask out");
    if ((classes_[i] == X16To31 && fits_with(i, X1To15)) ||
        (classes_[i] == Y16To31 && fits_with(i, Y0To15))) {
      return problem(fmt::format("{} cannot use {}", name_, text_of(i)),
                     "only AVX-512 instructions reach registers 16 to 31");
    }
    if (operand.kind == OperandKind::Float && (fits_with(i, Memory) || fits_with(i, One))) {
      return problem(fmt::format("{} cannot take a floating-point constant", name_),
                     "load it with MOVSD or MOVSS, or put it in DATA");
    }
    if (operand.kind == OperandKind::String)
      return problem("only DATA takes a string", "a character is written in single quotes");
    return std::nullopt;
  }

  std::optional<Problem> explain_range(size_t i) const {
    using enum OperandClass;
    const Operand& operand = statement_[i];
    if (fits_with(i, U32)) {
      return Problem{operand.location,
                     fmt::format("{:#x} has more than the 32 bits that {} takes here", operand.value, name_),
                     "only MOVQ to a register takes 64 bits; load the constant that way first"};
    }
    if (!fits_with(i, U2)) return std::nullopt;
    int most = fits_with(i, U7) ? 127 : 3;
    if (fits_with(i, U8)) most = 255;
    const int least = fits_with(i, NegativeS8) ? -128 : 0;
    const int64_t same_byte = operand.value < 0 ? operand.value + 256 : operand.value - 256;
    return Problem{
        operand.location,
        fmt::format("{} takes a constant from {} to {} here, not {}", name_, least, most, operand.value),
        same_byte >= least && same_byte <= most && operand.value < 256 && operand.value >= -128
            ? fmt::format("${} is the same byte", same_byte)
            : ""};
  }

  static bool is_bare_number(const Operand& operand) {
    return operand.kind == OperandKind::Memory && operand.anchor == Anchor::None && !operand.has_registers();
  }

  // Points at the first operand that no form takes, given those before it.
  Problem general() const {
    Problem problem{statement_.place.location,
                    fmt::format("{} has no form with {} operand{}", name_, statement_.count,
                                statement_.count == 1 ? "" : "s"),
                    list_forms()};
    size_t matched = 0;
    for (const Rule& rule : rules_for(statement_.mnemonic, statement_.count)) {
      size_t length = 0;
      while (length + 1 < statement_.count && accepts(rule, length, classes_[length])) ++length;
      matched = std::max(matched, length);
      problem.message = fmt::format("{} has no form with these operands", name_);
      if (statement_.count > 0) problem.where = statement_[matched].location;
    }
    return problem;
  }

  static bool covers(const Rule& wide, const Rule& narrow) {
    for (size_t i = 0; i < kMaxOperands; ++i) {
      if ((kTables.accepted[narrow.patterns[i]] & ~kTables.accepted[wide.patterns[i]]) != 0) return false;
    }
    return true;
  }

  // Leaves out the forms that only shorten another, and shows an optional mask in brackets.
  std::string list_forms() const {
    std::vector<std::string> lines;
    for (size_t count = 0; count <= kMaxOperands; ++count) {
      const std::span<const Rule> rules = rules_for(statement_.mnemonic, count);
      for (const Rule& rule : rules) {
        const auto hides = [&](const Rule& other) {
          return &other != &rule && covers(other, rule) && (&other < &rule || !covers(rule, other));
        };
        if (rule.note < Rule::kFirstPitfall && std::ranges::none_of(rules, hides))
          add_form(lines, rule, count);
      }
    }
    return fmt::format("its forms are:\n{}", fmt::join(lines, "\n"));
  }

  void add_form(std::vector<std::string>& lines, const Rule& rule, size_t count) const {
    const auto line = [&](std::string_view mask) {
      std::string text(name_);
      for (size_t i = 0; i < count; ++i) {
        if (rule.fields[i] == Field::Mask) {
          text += mask;
        } else {
          text += fmt::format(" {}{}", kTables.pattern_texts[rule.patterns[i]], i + 1 < count ? "," : "");
        }
      }
      return text;
    };
    const auto unmasked = std::ranges::find(lines, line(""));
    if (unmasked != lines.end()) {
      *unmasked = line(" [K1-7,]");
    } else {
      lines.push_back(line(" K1-7,"));
    }
  }

  const Statement& statement_;
  const Context& context_;
  std::string_view name_;
  Classes classes_;
};

}  // namespace

Problem explain_mismatch(const Statement& statement, const Context& context) {
  return Diagnosis(statement, context).explain();
}

}  // namespace nine::amd64
