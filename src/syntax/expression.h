// Constant expressions, on unsigned 64-bit values.
#pragma once

#include <cstdint>

#include "syntax/cursor.h"

namespace nine {

uint64_t parse_compound_expression(Cursor& cursor);

inline int64_t parse_expression(Cursor& cursor) {
  // Nearly every expression is one number.
  const Token* number = cursor.at;
  if (number->kind == TokenKind::Integer &&
      (number[1].is('(') || number[1].is(',') || number[1].ends_statement())) {
    ++cursor.at;
    return static_cast<int64_t>(number->value);
  }
  return static_cast<int64_t>(parse_compound_expression(cursor));
}

// Whether signs and opening parentheses lead to a floating-point number.
bool starts_float(const Token* token);

double parse_float(Cursor& cursor);

}  // namespace nine
