// Statements as Go's tools print them in listings.
#pragma once

#include <string>

#include "syntax/names.h"
#include "syntax/statement.h"

namespace nine {

// A Branch is printed as its value, so a listing first replaces that by the target's offset.
void print_operand(std::string& out, const Operand& operand, const Names& names);

// The mnemonic and suffixes, a tab, and the operands.
void print_statement(std::string& out, const Statement& statement, const Names& names);

std::string to_string(const Operand& operand, const Names& names);

}  // namespace nine
