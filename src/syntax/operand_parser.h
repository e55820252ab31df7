#pragma once

#include <string>

#include "syntax/cursor.h"
#include "syntax/statement.h"

namespace nine {

class OperandParser {
 public:
  OperandParser(Cursor& cursor, bool allows_abi_selectors)
      : cursor_(cursor), allows_abi_selectors_(allows_abi_selectors) {}

  // Reads one operand of a statement, up to but not including what ends it.
  void parse(Operand& operand, Mnemonic mnemonic) {
    const Token* token = cursor_.at;
    operand = {.location = token->location, .reg = cursor_.register_at(token)};
    if (operand.reg != Register::None) {
      ++cursor_.at;
    } else {
      parse_other(operand, mnemonic);
    }
  }

  // The bytes of the last String operand.
  const std::string& string() const { return string_; }

 private:
  void parse_other(Operand& operand, Mnemonic mnemonic);
  void parse_immediate(Operand& operand);
  void parse_starred(Operand& operand);
  void parse_location(Operand& operand, Mnemonic mnemonic);
  void parse_named(Operand& operand, Mnemonic mnemonic);
  Linkage parse_linkage();
  void parse_anchor(Operand& operand, const Token& name);
  void parse_registers(Operand& operand);
  uint8_t parse_scale();
  void parse_register_list(Operand& operand);
  Register expect_register();
  bool opens_register(const Token* token) const;

  Cursor& cursor_;
  bool allows_abi_selectors_;
  std::string string_;
};

}  // namespace nine
