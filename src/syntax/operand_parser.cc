#include "syntax/operand_parser.h"

#include <fmt/format.h>

#include "syntax/advice.h"
#include "syntax/expression.h"
#include "syntax/literals.h"

namespace nine {
namespace {

bool is_pseudo_register(const Token& token) {
  return token.kind == TokenKind::Name && token.name() <= NameId::PC;
}

}  // namespace

// operand = register | "$" immediate | "*" starred | register-list | location
void OperandParser::parse_other(Operand& operand, Mnemonic mnemonic) {
  if (cursor_.take('$')) {
    parse_immediate(operand);
  } else if (cursor_.take('*')) {
    parse_starred(operand);
  } else if (cursor_.take('[')) {
    parse_register_list(operand);
  } else {
    parse_location(operand, mnemonic);
  }
}

// immediate = float | string | expression | location
void OperandParser::parse_immediate(Operand& operand) {
  const Token& first = *cursor_.at;
  if (first.kind != TokenKind::Integer && starts_float(&first)) {
    operand.kind = OperandKind::Float;
    operand.value = std::bit_cast<int64_t>(parse_float(cursor_));
    return;
  }
  if (first.kind == TokenKind::String) {
    std::optional<std::string> bytes = unquote(cursor_.literal_text(*cursor_.at++));
    if (!bytes)
      fail(first.location, "this string has an invalid escape",
           R"(a byte is \x00 or \000, and a backslash is \\)");
    operand.kind = OperandKind::String;
    string_ = std::move(*bytes);
    return;
  }
  if (cursor_.register_at(&first) != Register::None) {
    fail(operand.location, "a register takes no $", "$ marks a constant or an address");
  }
  if (first.kind == TokenKind::Name) {
    parse_named(operand, Mnemonic::None);
  } else {
    if (!opens_register(&first)) operand.value = parse_expression(cursor_);
    if (!cursor_.at->is('(')) {
      operand.kind = OperandKind::Integer;
      if (first.is('~') || (first.is('(') && (&first)[1].is('~'))) operand.mark_complement();
      return;
    }
    parse_registers(operand);
  }
  if (operand.kind == OperandKind::Relative) fail(operand.location, "an offset from PC takes no $");
  operand.kind = OperandKind::Address;
}

// starred = register | location. The star matters only before a symbol.
void OperandParser::parse_starred(Operand& operand) {
  operand.reg = cursor_.register_at(cursor_.at);
  if (operand.reg != Register::None) {
    ++cursor_.at;
    return;
  }
  parse_location(operand, Mnemonic::None);
  if (operand.has_registers()) return;
  if (operand.anchor != Anchor::SB || operand.value != 0) {
    fail(operand.location, "* stands only before a register, a symbol without an offset, or (register)");
  }
  operand.kind = OperandKind::Indirect;
}

// location = named | expression [ registers ] | registers
void OperandParser::parse_location(Operand& operand, Mnemonic mnemonic) {
  const Token& first = *cursor_.at;
  operand.kind = OperandKind::Memory;
  if (first.kind == TokenKind::Name) {
    parse_named(operand, mnemonic);
    return;
  }
  if (first.kind != TokenKind::Integer && !opens_register(&first)) check_start_of_offset(cursor_);
  if (!opens_register(&first)) operand.value = parse_expression(cursor_);
  if (cursor_.at->is('(')) parse_registers(operand);
}

// named = name linkage [ ( "+" | "-" ) expression ] ( anchor [ registers ] | label's end )
void OperandParser::parse_named(Operand& operand, Mnemonic mnemonic) {
  const Token& name = *cursor_.at++;
  if (is_pseudo_register(name)) throw explain_bare_pseudo_register(name, cursor_.names);
  operand.name = name.name();
  if (cursor_.at->is('<')) operand.linkage = parse_linkage();
  if (cursor_.at->is('+') || cursor_.at->is('-')) operand.value = parse_expression(cursor_);
  if (cursor_.at->is('(')) {
    parse_anchor(operand, name);
    if (cursor_.at->is('(') && operand.kind == OperandKind::Memory) parse_registers(operand);
  } else if (cursor_.at_operand_end() && mnemonic != Mnemonic::None &&
             cursor_.names.vocabulary().takes_label(mnemonic)) {
    operand.kind = OperandKind::Label;
  } else {
    throw explain_name_without_anchor(&name, cursor_);
  }
}

// linkage = [ "<" [ "ABI0" | "ABIInternal" ] ">" ]
Linkage OperandParser::parse_linkage() {
  ++cursor_.at;
  if (cursor_.take('>')) return Linkage::Static;
  const Token& selector = *cursor_.at;
  const std::string_view abi = selector.kind == TokenKind::Name ? cursor_.names.text(selector.name()) : "";
  if (abi != "ABI0" && abi != "ABIInternal") cursor_.fail_expecting("'>', ABI0 or ABIInternal");
  if (!allows_abi_selectors_) {
    fail(selector.location, "only the runtime and a few packages beside it may choose an ABI",
         fmt::format("remove <{}>: assembly elsewhere uses ABI0, and Go's compiler adds the wrappers", abi));
  }
  ++cursor_.at;
  cursor_.expect('>');
  return abi == "ABI0" ? Linkage::Abi0 : Linkage::Internal;
}

// anchor = "(" ( "SB" | "FP" | "SP" | "PC" ) ")"
void OperandParser::parse_anchor(Operand& operand, const Token& name) {
  const Token& anchor = *++cursor_.at;
  if (!is_pseudo_register(anchor)) throw explain_name_before_register(name, cursor_);
  ++cursor_.at;
  cursor_.expect(')');
  operand.kind = anchor.is(NameId::PC) ? OperandKind::Relative : OperandKind::Memory;
  if (anchor.is(NameId::SB)) operand.anchor = Anchor::SB;
  if (anchor.is(NameId::FP)) operand.anchor = Anchor::FP;
  if (anchor.is(NameId::SP)) operand.anchor = Anchor::SP;
}

// registers = "(" "PC" ")" | "(" register "*" scale ")" | "(" register ")" [ "(" register [ "*" scale ] ")" ]
void OperandParser::parse_registers(Operand& operand) {
  ++cursor_.at;
  operand.kind = OperandKind::Memory;
  if (cursor_.at->is(NameId::PC) && operand.anchor == Anchor::None) {
    ++cursor_.at;
    cursor_.expect(')');
    operand.kind = OperandKind::Relative;
    return;
  }
  Register reg = expect_register();
  if (cursor_.take(')')) {
    operand.reg = reg;
    if (!cursor_.take('(')) return;
    reg = expect_register();
  }
  operand.index = reg;
  if (cursor_.take('*')) operand.scale = parse_scale();
  if (!cursor_.take(')')) cursor_.fail_expecting("')'", "an address is written offset(base)(index*scale)");
}

uint8_t OperandParser::parse_scale() {
  const Token& scale = *cursor_.at;
  if (scale.kind != TokenKind::Integer || !scale.is_plain || scale.value > 8 ||
      !std::has_single_bit(scale.value)) {
    fail(scale.location, "a scale is 1, 2, 4 or 8");
  }
  return static_cast<uint8_t>(cursor_.at++->value);
}

// register-list = "[" register "-" register "]"
void OperandParser::parse_register_list(Operand& operand) {
  operand.kind = OperandKind::RegisterList;
  operand.reg = cursor_.register_at(cursor_.at);
  if (operand.reg == Register::None || !cursor_.at[1].is('-') ||
      cursor_.register_at(cursor_.at + 2) == Register::None) {
    fail(operand.location, "square brackets hold a range of registers, such as [Z0-Z3]",
         "memory is written offset(base)(index*scale)");
  }
  cursor_.at += 2;
  operand.index = expect_register();
  cursor_.expect(']');
}

Register OperandParser::expect_register() {
  const Register reg = cursor_.register_at(cursor_.at);
  if (reg == Register::None) fail_expecting_register(cursor_);
  ++cursor_.at;
  return reg;
}

// A parenthesis may also open an expression.
bool OperandParser::opens_register(const Token* token) const {
  return token->is('(') && (cursor_.register_at(token + 1) != Register::None || is_pseudo_register(token[1]));
}

}  // namespace nine
