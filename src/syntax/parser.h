#pragma once

#include <span>
#include <string>

#include "source/diagnostics.h"
#include "syntax/cursor.h"
#include "syntax/operand_parser.h"
#include "syntax/statement.h"

namespace nine {

class Parser {
 public:
  Parser(const Sources& sources, Names& names, Diagnostics& diagnostics, bool allows_abi_selectors)
      : cursor_{sources, names, diagnostics}, operands_(cursor_, allows_abi_selectors) {}

  // Parses what the preprocessor gave, or throws a Problem. The operands go to `storage`, which
  // has room for Statement::kMaxOperands.
  Statement parse(std::span<const Token> tokens, const Place& place, Operand* storage);

  // The bytes of the last String operand.
  const std::string& string() const { return operands_.string(); }

 private:
  void parse_suffixes(Statement& statement);
  void parse_operands(Statement& statement);
  void parse_text(Statement& statement);
  void parse_frame_size(Statement& statement);
  void parse_data(Statement& statement);
  void parse_globl(Statement& statement);
  void parse_symbol_and_flags(Statement& statement);
  int64_t parse_flags();
  void parse_symbol(Statement& statement);
  void expect_comma(std::string_view syntax);
  void expect_end(std::string_view syntax) const;

  Cursor cursor_;
  OperandParser operands_;
  Mnemonic last_instruction_ = Mnemonic::Nop;
};

}  // namespace nine
