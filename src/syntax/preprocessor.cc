#include "syntax/preprocessor.h"

#include <fmt/format.h>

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
      for (const Token& token : lexer.read_batch().tokens) {
        if (token.kind != TokenKind::SkippedLines) tokens.push_back(token);
      }
    }
    if (tokens[0].kind != TokenKind::Name || !tokens[1].is('=')) {
      throw UsageError(fmt::format("-D needs NAME or NAME=VALUE, not '{}'", define));
    }
    if (macros_.is_defined(tokens[0].name())) macros_.undefine(tokens[0]);
    macros_.define({.name = tokens[0], .body = {tokens.begin() + 2, tokens.end() - 1}});
  }
}

inline Token Preprocessor::next_expanded() {
  while (true) {
    const Token token = input_.next();
    if (token.kind == TokenKind::Name) {
      if (!macros_.is_defined(token.name()) || !macros_.expand(token)) return token;
    } else if (token.kind != TokenKind::BuildComment) {
      return token;
    } else if (has_seen_code_) {
      fail_fatally(token.location, "a //go:build line counts only before all code and directives",
                   "move it to the top of the file");
    }
  }
}

std::span<const Token> Preprocessor::read_statement() {
  Token token = next_expanded();
  for (; token.ends_statement() || (token.is('#') && at_line_start_); token = next_expanded()) {
    if (token.kind == TokenKind::EndOfFile) {
      if (!conditions_.empty()) fail_fatally(conditions_.back().opened_at, "this condition has no #endif");
      return {};
    }
    at_line_start_ = token.kind != TokenKind::Semicolon;
    if (token.is('#')) run_directives(token.location);
  }
  has_seen_code_ = true;
  place_ = {token.location, input_.line(), input_.origin()};

  statement_.clear();
  statement_.push_back(token);
  do {
    token = next_expanded();
    statement_.push_back(token);
    if (statement_.size() > limits::kStatementTokens) {
      fail_fatally(place_.location,
                   fmt::format("this statement has more than {} tokens", limits::kStatementTokens));
    }
  } while (!token.ends_statement() && !(token.is(':') && statement_.size() == 2));
  at_line_start_ = token.kind == TokenKind::Newline;
  return statement_;
}

}  // namespace nine
