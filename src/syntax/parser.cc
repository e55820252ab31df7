#include "syntax/parser.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "source/limits.h"
#include "syntax/advice.h"
#include "syntax/expression.h"
#include "syntax/scan.h"

namespace nine {
namespace {

constexpr std::string_view kTextSyntax =
    "a function starts like this: TEXT ·name(SB), NOSPLIT, $frame-arguments";
constexpr std::string_view kDataSyntax = "data is written like this: DATA name+offset(SB)/width, $value";
constexpr std::string_view kGloblSyntax = "a variable is declared like this: GLOBL ·name(SB), NOPTR, $size";

Operand integer_at(Location location, int64_t value) {
  Operand operand = Operand::integer(value);
  operand.location = location;
  return operand;
}

}  // namespace

// statement = name ":" | mnemonic { "." suffix } [ operand { "," operand } ]
Statement Parser::parse(std::span<const Token> tokens, const Place& place, Operand* storage) {
  cursor_.at = tokens.data();
  cursor_.statement = place.location;
  const Token& word = tokens[0];
  if (word.kind != TokenKind::Name) fail_on_statement_start(cursor_);
  Statement statement{place, Mnemonic::Label, 0, 0, storage};
  if (tokens[1].is(':')) {
    statement[statement.count++] = {
        .name = word.name(), .location = word.location, .kind = OperandKind::Label};
    return statement;
  }

  statement.mnemonic = cursor_.names.mnemonic_named(word.name());
  ++cursor_.at;
  if (statement.mnemonic == Mnemonic::None) throw explain_unknown_mnemonic(&word, cursor_.names);
  if (cursor_.at->is('.')) parse_suffixes(statement);
  if (statement.mnemonic > Mnemonic::Globl) {
    if (statement.mnemonic >= Mnemonic::End) last_instruction_ = statement.mnemonic;
    parse_operands(statement);
  } else if (statement.mnemonic == Mnemonic::Data) {
    parse_data(statement);
  } else if (statement.mnemonic == Mnemonic::Text) {
    parse_text(statement);
  } else {
    parse_globl(statement);
  }
  return statement;
}

void Parser::parse_suffixes(Statement& statement) {
  const Vocabulary& vocabulary = cursor_.names.vocabulary();
  while (cursor_.at->is('.')) {
    const Token* dot = cursor_.at++;
    if (cursor_.at->kind != TokenKind::Name) cursor_.fail_expecting("a suffix after '.'");
    const std::string_view word = cursor_.names.text(cursor_.at++->name());
    const std::optional<uint8_t> suffix = vocabulary.add_suffix(statement.suffix, word);
    if (!suffix || statement.mnemonic < Mnemonic::FirstOfTarget) throw explain_suffix(dot, cursor_.names);
    statement.suffix = *suffix;
  }
}

void Parser::parse_operands(Statement& statement) {
  if (cursor_.at->ends_statement()) return;
  size_t count = 0;
  bool after_colon = false;
  while (true) {
    operands_.parse(statement[count++], statement.mnemonic);
    // An old spelling of double shifts: R11:AX means AX, R11.
    if (after_colon) std::swap(statement[count - 1], statement[count - 2]);
    if (cursor_.at->ends_statement()) break;
    if (!cursor_.at->is(',') && (after_colon || !cursor_.at->is(':'))) fail_after_operand(cursor_);
    if (count == Statement::kMaxOperands) fail(cursor_.at->location, "no instruction has this many operands");
    after_colon = cursor_.at++->is(':');
  }
  statement.count = static_cast<uint8_t>(count);
}

// text = "TEXT" symbol "," [ flags "," ] frame-size
void Parser::parse_text(Statement& statement) {
  parse_symbol_and_flags(statement);
  parse_frame_size(statement);
  expect_end(kTextSyntax);
}

// frame-size = "$" [ "-" ] integer [ "-" integer ]. The second minus sign subtracts nothing.
void Parser::parse_frame_size(Statement& statement) {
  const auto size = [this](std::string_view what) {
    if (cursor_.at->kind != TokenKind::Integer) {
      cursor_.fail_expecting(fmt::format("the size of the {} as one number", what), std::string(kTextSyntax));
    }
    if (cursor_.at->value > limits::kFrameBytes) {
      fail(cursor_.at->location, fmt::format("the {} cannot exceed {} bytes", what, limits::kFrameBytes));
    }
    const Token& number = *cursor_.at++;
    return integer_at(number.location, static_cast<int64_t>(number.value));
  };
  if (!cursor_.take('$')) cursor_.fail_expecting("$ and the frame size", std::string(kTextSyntax));
  const bool is_negative = cursor_.take('-');
  statement[2] = size("frame");
  if (is_negative) statement[2].value = -statement[2].value;
  statement[3] = cursor_.take('-') ? size("arguments") : Operand::integer(kUnknownArgumentSize);
  statement.count = 4;
}

// data = "DATA" symbol "/" integer "," operand
void Parser::parse_data(Statement& statement) {
  parse_symbol(statement);
  if (!cursor_.take('/')) cursor_.fail_expecting("'/' and the width", std::string(kDataSyntax));
  const Token& width = *cursor_.at;
  if (width.kind != TokenKind::Integer)
    cursor_.fail_expecting("the width as one number", std::string(kDataSyntax));
  statement[1] = integer_at(width.location, static_cast<int64_t>(std::min<uint64_t>(width.value, INT64_MAX)));
  if (!width.is_plain) {  // Go reads the width in decimal, even after a leading 0.
    const std::string_view text = cursor_.sources.text_at(width.location);
    const char* end = std::from_chars(text.begin(), text.end(), statement[1].value).ptr;
    if (scan::word_length(end) != 0) fail(width.location, "the width must be written in decimal");
  }
  ++cursor_.at;
  expect_comma(kDataSyntax);
  operands_.parse(statement[2], statement.mnemonic);
  statement.count = 3;
  expect_end(kDataSyntax);
}

// globl = "GLOBL" symbol "," [ flags "," ] "$" expression
void Parser::parse_globl(Statement& statement) {
  parse_symbol_and_flags(statement);
  operands_.parse(statement[2], statement.mnemonic);
  if (statement[2].kind != OperandKind::Integer)
    fail(statement[2].location, "expected $ and the size", std::string(kGloblSyntax));
  statement.count = 3;
  expect_end(kGloblSyntax);
}

void Parser::parse_symbol_and_flags(Statement& statement) {
  const std::string_view syntax = statement.mnemonic == Mnemonic::Text ? kTextSyntax : kGloblSyntax;
  parse_symbol(statement);
  if (statement[0].value != 0)
    fail(statement[0].location, "a symbol is declared without an offset", std::string(syntax));
  expect_comma(syntax);
  statement[1] = integer_at(cursor_.at->location, 0);
  if (cursor_.at->is('$')) return;
  statement[1].value = parse_flags();
  expect_comma(syntax);
}

// Until the next instruction after a branch, Go still takes a bare name for a label, worth 0.
int64_t Parser::parse_flags() {
  const Token& name = *cursor_.at;
  const bool passes_for_label = name.kind == TokenKind::Name && name.name() > NameId::PC &&
                                cursor_.at[1].is(',') && cursor_.register_at(&name) == Register::None &&
                                cursor_.names.vocabulary().takes_label(last_instruction_);
  if (!passes_for_label) return parse_expression(cursor_);
  Problem problem = explain_name_in_constant(name, cursor_.names);
  problem.message += ", and Go's assembler takes it for 0 here";
  cursor_.diagnostics.miscompilation(std::move(problem), cursor_.statement);
  ++cursor_.at;
  return 0;
}

void Parser::parse_symbol(Statement& statement) {
  Operand& symbol = statement[0];
  operands_.parse(symbol, statement.mnemonic);
  // Go looks no further than the name, so a $ or * before it does no harm.
  if (symbol.anchor != Anchor::SB || symbol.has_registers()) {
    fail(symbol.location, "expected a symbol, such as ·name(SB) or name<>(SB)");
  }
}

void Parser::expect_comma(std::string_view syntax) {
  if (!cursor_.take(',')) cursor_.fail_expecting("','", std::string(syntax));
}

void Parser::expect_end(std::string_view syntax) const {
  if (!cursor_.at->ends_statement()) cursor_.fail_expecting("the end of the statement", std::string(syntax));
}

}  // namespace nine
