#include "syntax/printer.h"

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <utility>

namespace nine {
namespace {

void print_integer(std::string& out, int64_t value) {
  const fmt::format_int digits(value);
  out.append(digits.data(), digits.size());
}

void print_location(std::string& out, const Operand& operand, const Names& names) {
  const Vocabulary& vocabulary = names.vocabulary();
  if (operand.anchor != Anchor::None) {
    out += names.text(operand.name);
    if (operand.anchor == Anchor::SB && operand.linkage == Linkage::Static) out += "<>";
    if (operand.value > 0) out += '+';
    if (operand.anchor == Anchor::Got) out += "@GOT";
  }
  if (operand.value != 0 || (operand.anchor == Anchor::None && operand.reg == Register::None)) {
    print_integer(out, operand.value);
  }
  if (operand.reg != Register::None) {
    out.append("(").append(vocabulary.register_name(operand.reg)).append(")");
  } else {
    constexpr auto kAnchors = std::to_array<std::string_view>({"", "(SB)", "(FP)", "(SP)", "(SB)"});
    out += kAnchors[std::to_underlying(operand.anchor)];
  }
}

void print_index(std::string& out, const Operand& operand, const Names& names) {
  if (operand.index == Register::None) return;
  out.append("(").append(names.vocabulary().register_name(operand.index));
  if (operand.scale != 0) out.append("*").push_back(static_cast<char>('0' + operand.scale));
  out += ')';
}

void print_float(std::string& out, double value) {
  const std::string digits = fmt::format("{:.17g}", value);
  out.append("$(").append(digits).append(digits.find_first_of(".e") == std::string::npos ? ".0)" : ")");
}

// In the order of Go's listings.
constexpr auto kFlagNames = std::to_array<std::pair<int64_t, std::string_view>>({
    {flag::kDupOk, "DUPOK"},
    {flag::kNoSplit, "NOSPLIT"},
    {flag::kLeaf, "LEAF"},
    {flag::kReflectMethod, "REFLECTMETHOD"},
    {flag::kWrapper, "WRAPPER"},
    {flag::kNeedsContext, "NEEDCTXT"},
    {flag::kNoFrame, "NOFRAME"},
});

void print_text_operands(std::string& out, const Statement& text, const Names& names) {
  print_operand(out, text[0], names);
  std::string_view separator = ", ";
  const auto attribute = [&](bool is_set, std::string_view name) {
    if (is_set) out.append(std::exchange(separator, "|")).append(name);
  };
  const int64_t flags = text[1].value;
  for (const auto& [bit, name] : kFlagNames) attribute((flags & bit) != 0, name);
  attribute(text[0].linkage == Linkage::Static, "STATIC");
  attribute((flags & flag::kAbiWrapper) != 0, "ABIWRAPPER");
  attribute((flags & flag::kPackageInit) != 0, "PKGINIT");
  attribute(text[0].linkage == Linkage::Internal, "ABIInternal");
  attribute((flags & flag::kTopFrame) != 0, "TOPFRAME");
  out += ", ";
  print_operand(out, text[2], names);
  if (text[3].value != kUnknownArgumentSize) fmt::format_to(std::back_inserter(out), "-{}", text[3].value);
}

}  // namespace

void print_operand(std::string& out, const Operand& operand, const Names& names) {
  const Vocabulary& vocabulary = names.vocabulary();
  switch (operand.kind) {
    case OperandKind::Register: out += vocabulary.register_name(operand.reg); break;
    case OperandKind::Integer: print_integer(out += '$', operand.value); break;
    case OperandKind::Memory:
      print_location(out, operand, names);
      print_index(out, operand, names);
      break;
    case OperandKind::Address: print_location(out += '$', operand, names); break;
    case OperandKind::Indirect: print_location(out += '*', operand, names); break;
    case OperandKind::Float: print_float(out, operand.real()); break;
    case OperandKind::String: out += "$\"...\""; break;
    case OperandKind::RegisterList:
      out += fmt::format("[{}-{}]", vocabulary.register_name(operand.reg),
                         vocabulary.register_name(operand.index));
      break;
    case OperandKind::Label: out += names.text(operand.name); break;
    case OperandKind::Relative: out += fmt::format("{}(PC)", operand.value); break;
    case OperandKind::Branch: print_integer(out, operand.value); break;
    case OperandKind::Callee: out.append(names.text(operand.name)).append("(SB)"); break;
  }
}

void print_statement(std::string& out, const Statement& statement, const Names& names) {
  out += name_of(names.vocabulary(), statement.mnemonic);
  if (statement.suffix != 0) out += names.vocabulary().suffix_text(statement.suffix);
  if (statement.mnemonic == Mnemonic::Text) {
    print_text_operands(out += '\t', statement, names);
    return;
  }
  std::string_view separator = "\t";
  for (const Operand& operand : statement.operands())
    print_operand(out += std::exchange(separator, ", "), operand, names);
}

std::string to_string(const Operand& operand, const Names& names) {
  std::string text;
  print_operand(text, operand, names);
  return text;
}

}  // namespace nine
