#include "syntax/expression.h"

#include <fmt/format.h>

#include <bit>

#include "source/limits.h"
#include "syntax/advice.h"
#include "syntax/literals.h"

namespace nine {
namespace {

bool is_negative(uint64_t value) { return static_cast<int64_t>(value) < 0; }

bool continues_term(const Token& token) {
  return token.is('*') || token.is('/') || token.is('%') || token.is('&') ||
         token.kind == TokenKind::ShiftLeft || token.kind == TokenKind::ShiftRight;
}

class Evaluator {
 public:
  explicit Evaluator(Cursor& cursor) : cursor_(cursor) {}

  // expression = term { ( "+" | "-" | "|" | "^" ) term }
  uint64_t expression() {
    uint64_t value = term(factor());
    while (true) {
      if (cursor_.take('+')) {
        value += term(factor());
      } else if (cursor_.take('-')) {
        value -= term(factor());
      } else if (cursor_.take('|')) {
        value |= term(factor());
      } else if (cursor_.take('^')) {
        value ^= term(factor());
      } else {
        return value;
      }
    }
  }

 private:
  class Nesting {
   public:
    explicit Nesting(Evaluator& evaluator) : depth_(evaluator.depth_) {
      if (++depth_ > limits::kExpressionDepth) {
        fail(evaluator.cursor_.at->location,
             fmt::format("this expression is nested more than {} deep", limits::kExpressionDepth));
      }
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    size_t& depth_;
  };

  // term = factor { ( "*" | "/" | "%" | "&" ) factor | ">>" term } [ "<<" factor ]
  //
  // The shifts are not as regular as in the Go language: << ends a term, and >> takes all the
  // rest of one as its count.
  uint64_t term(uint64_t value) {
    while (continues_term(*cursor_.at)) {
      const Token& operation = *cursor_.at++;
      if (operation.kind == TokenKind::ShiftRight) {
        value = shift_right(value, operation);
        continue;
      }
      value = apply(value, operation, factor());
      if (operation.kind != TokenKind::ShiftLeft) continue;
      if (continues_term(*cursor_.at) && shifts_open_ == 0) {
        fail(cursor_.at->location, "this operator cannot follow a << without parentheses",
             "write (a << b) first");
      }
      break;
    }
    return value;
  }

  uint64_t shift_right(uint64_t value, const Token& operation) {
    const Nesting nesting(*this);
    const uint64_t first = factor();
    const Location next = cursor_.at->location;
    const bool masks = cursor_.at->is('&');
    ++shifts_open_;
    const uint64_t count = term(first);
    --shifts_open_;
    if (count != first || masks) {
      cursor_.diagnostics.warning(
          {next, "Go's assembler applies this operator to the count of the >> before it",
           "say which is meant: (a >> b) & c, or a >> (b & c)"},
          cursor_.statement);
    }
    return apply(value, operation, count);
  }

  static uint64_t apply(uint64_t left, const Token& operation, uint64_t right) {
    if (operation.is('*')) return left * right;
    if (operation.is('&')) return left & right;
    if (operation.kind != TokenKind::ShiftLeft && is_negative(left)) {
      fail(operation.location, "the value before this operator is negative, or has its top bit set",
           "constants are unsigned, so /, % and >> take only values below 1<<63");
    }
    if (operation.is('/') || operation.is('%')) {
      if (right == 0) fail(operation.location, "division by zero");
      return operation.is('/') ? left / right : left % right;
    }
    if (is_negative(right)) fail(operation.location, "the count of this shift is negative");
    if (right >= 64) return 0;
    return operation.kind == TokenKind::ShiftLeft ? left << right : left >> right;
  }

  // factor = integer | character | ( "+" | "-" | "~" ) factor | "(" expression ")"
  uint64_t factor() {
    const Token& token = *cursor_.at;
    if (token.kind == TokenKind::Integer) return cursor_.at++->value;
    if (token.kind == TokenKind::Character) return character(*cursor_.at++);
    const Nesting nesting(*this);
    if (cursor_.take('+')) return factor();
    if (cursor_.take('-')) return -factor();
    if (cursor_.take('~')) return ~factor();
    if (!cursor_.take('(')) fail_on_factor(token);
    const uint64_t value = expression();
    cursor_.expect(')');
    return value;
  }

  uint64_t character(const Token& token) const {
    const std::optional<uint32_t> value = character_value(cursor_.literal_text(token));
    if (!value) {
      fail(token.location, "a character constant holds one Unicode character",
           R"(write a byte above '\x7f' as a number, and text in double quotes)");
    }
    return *value;
  }

  [[noreturn]] void fail_on_factor(const Token& token) const {
    if (token.kind == TokenKind::Name) throw explain_name_in_constant(token, cursor_.names);
    if (token.kind == TokenKind::Float) {
      fail(token.location, "a floating-point number cannot be part of an expression",
           "write its value alone, as in $1.5");
    }
    cursor_.fail_expecting("a constant", token.is('^') ? "the complement is written ~" : "");
  }

  Cursor& cursor_;
  size_t depth_ = 0;
  size_t shifts_open_ = 0;
};

}  // namespace

uint64_t parse_compound_expression(Cursor& cursor) { return Evaluator(cursor).expression(); }

bool starts_float(const Token* token) {
  while (token->is('(') || token->is('-') || token->is('+')) ++token;
  return token->kind == TokenKind::Float;
}

// float = number | ( "+" | "-" ) float | "(" float ")"
double parse_float(Cursor& cursor) {
  size_t parentheses = 0;
  bool negated = false;
  for (; cursor.at->kind != TokenKind::Float; ++cursor.at) {
    parentheses += cursor.at->is('(') ? 1 : 0;
    negated = negated != cursor.at->is('-');
  }
  const auto value = std::bit_cast<double>(cursor.at++->value);
  while (parentheses > 0 && cursor.take(')')) --parentheses;
  if (parentheses > 0 || !cursor.at_operand_end()) {
    cursor.fail_expecting("the end of a floating-point constant",
                          "the assembler does no floating-point arithmetic");
  }
  return negated ? -value : value;
}

}  // namespace nine
