#include "syntax/preprocessor.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/diagnostics.h"
#include "source/limits.h"
#include "support/flags.h"
#include "support/paths.h"

namespace nine {

Preprocessor::Preprocessor(const std::string& path, const Options& options, Sources& sources, Names& names,
                           Origins& origins)
    : sources_(sources),
      names_(names),
      input_(sources, names, origins),
      macros_(sources, names, input_),
      include_folders_{folder_of(path)} {
  include_folders_.insert(include_folders_.end(), options.include_folders.begin(),
                          options.include_folders.end());
  if (options.wants_only_symbols) filter_ = std::make_unique<LineFilter>(names);
  predefine(options.defines);
  input_.open(path, {&path, 1}, Location::None);
}

// Each -D is read as a file of its own, so that messages can point into it.
void Preprocessor::predefine(std::span<const std::string> defines) {
  for (const std::string& define : defines) {
    const std::string text = define.contains('=') ? define : define + "=1";
    Lexer lexer(sources_.add_file("<command line>", "<command line>", FileContents::from_text(text)), names_);
    std::vector<Token> tokens;
    while (tokens.empty() || tokens.back().kind != TokenKind::EndOfFile) {
      const std::span<const Token> batch = lexer.read_batch().tokens;
      tokens.insert(tokens.end(), batch.begin(), batch.end());
    }
    if (tokens[0].kind != TokenKind::Name || !tokens[1].is('=')) {
      throw UsageError(fmt::format("-D needs NAME or NAME=VALUE, not '{}'", define));
    }
    if (macros_.is_defined(tokens[0].name())) macros_.undefine(tokens[0]);
    add_macro({.name = tokens[0], .body = {tokens.begin() + 2, tokens.end() - 1}});
  }
}

void Preprocessor::add_macro(const Macros::Definition& definition) {
  macros_.define(definition);
  if (filter_) filter_->note_macro(definition.name, definition.body);
}

// Expands a macro, or checks a //go:build line. False for any other token.
inline bool Preprocessor::is_passed_over(const Token& token) {
  if (token.kind != TokenKind::BuildComment)
    return macros_.is_defined(token.name_or_none()) && macros_.expand(token);
  if (has_seen_code_ || !statement_.empty()) {
    fail_fatally(token.location, "a //go:build line counts only before all code and directives",
                 "move it to the top of the file");
  }
  return true;
}

// Fills `statement_`, which stays empty at the end of the input. False if it met something else
// first: a blank line, a directive or a macro.
bool Preprocessor::read_statement() {
  statement_.clear();
  const Token first = input_.next();
  if (is_passed_over(first)) return false;
  if (first.kind == TokenKind::EndOfFile) {
    if (!conditions_.empty()) fail_fatally(conditions_.back().opened_at, "this condition has no #endif");
    return true;
  }
  if (first.ends_statement() || (first.is('#') && at_line_start_)) {
    at_line_start_ = first.kind != TokenKind::Semicolon;
    if (first.is('#')) run_directives(first.location);
    return false;
  }

  place_ = {first.location, input_.line(), input_.origin()};
  statement_.push_back(first);
  while (!read_to_special_token()) {
    if (statement_.size() > limits::kStatementTokens) {
      fail_fatally(place_.location,
                   fmt::format("this statement has more than {} tokens", limits::kStatementTokens));
    }
  }
  has_seen_code_ = true;
  at_line_start_ = statement_.back().kind == TokenKind::Newline;
  return true;
}

// Copies waiting tokens up to one that ends the statement or is a macro. True if it has ended.
inline bool Preprocessor::read_to_special_token() {
  constexpr size_t kMostAtOnce = 64;
  std::span<const Token> waiting = input_.waiting();
  waiting = waiting.last(std::min(waiting.size(), kMostAtOnce));
  Token* const out = statement_.room(kMostAtOnce);
  size_t count = 0;
  Token token;
  do {
    token = waiting[waiting.size() - 1 - count];
    out[count++] = token;
  } while (count < waiting.size() && token.kind > TokenKind::BuildComment && !token.is(':') &&
           !macros_.is_defined(token.name_or_none()));
  input_.drop(count);
  statement_.commit(count - 1);
  if (is_passed_over(token)) return false;
  statement_.commit(1);
  return token.ends_statement() || (token.is(':') && statement_.size() == 2);
}

}  // namespace nine
