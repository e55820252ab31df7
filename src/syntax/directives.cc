// The lines that start with #.

#include <fmt/format.h>

#include <array>

#include "source/diagnostics.h"
#include "source/limits.h"
#include "support/paths.h"
#include "support/text.h"
#include "syntax/literals.h"
#include "syntax/preprocessor.h"

namespace nine {
namespace {

constexpr auto kDirectives = std::to_array<std::string_view>(
    {"define", "undef", "include", "ifdef", "ifndef", "else", "endif", "line"});

[[noreturn]] void fail_on_unknown_directive(const Token& word, std::string_view name) {
  if (name == "if" || name == "elif") {
    fail_fatally(word.location, fmt::format("Go's assembly has no #{}", name),
                 "test a macro with #ifdef or #ifndef");
  }
  NearestName nearest(name);
  for (const std::string_view directive : kDirectives) nearest.offer(directive);
  fail_fatally(
      word.location, fmt::format("unknown directive #{}", name),
      nearest.best().empty() ? "comments start with //" : fmt::format("did you mean #{}?", nearest.best()));
}

}  // namespace

// Runs one directive, and then skips whatever its condition has switched off.
void Preprocessor::run_directives(Location hash) {
  has_seen_code_ = true;
  const Token word = input_.next();
  if (word.kind != TokenKind::Name)
    fail_fatally(hash, "expected a directive after #", "comments start with //");
  run_directive(word);

  while (!is_enabled()) {
    Token token = input_.next();
    if (token.is('#')) {
      token = input_.next();
      const std::string_view name = names_.text(token.name_or_none());
      if (name == "ifdef" || name == "ifndef" || name == "else" || name == "endif" || name == "line") {
        run_directive(token);
        continue;
      }
    }
    while (!token.ends_line()) token = input_.next();
    if (token.kind == TokenKind::EndOfFile) return;
  }
}

void Preprocessor::run_directive(const Token& word) {
  const std::string_view name = names_.text(word.name());
  if (name == "define") {
    define();
  } else if (name == "include") {
    include();
  } else if (name == "ifdef" || name == "ifndef") {
    open_condition(word, name == "ifdef");
  } else if (name == "else" || name == "endif") {
    close_condition(word, name == "else");
  } else if (name == "undef") {
    macros_.undefine(expect(TokenKind::Name, "a macro's name"));
    expect_line_end();
  } else if (name == "line") {
    renumber_lines(word);
  } else {
    fail_on_unknown_directive(word, name);
  }
}

// define = "#define" name [ parameters ] { token | "\" newline | "\" "\" } newline
void Preprocessor::define() {
  Macros::Definition definition{expect(TokenKind::Name, "a macro's name")};
  definition_.clear();
  Token token = input_.next();
  // Parameters touch the name. Inside another macro Go has lost the spaces, and assumes that they do.
  if (token.is('(') && (token.depth > 0 || !std::string_view(" \t\r/").contains(
                                               *(sources_.text_at(token.location).data() - 1)))) {
    definition.takes_arguments = true;
    read_parameters();
    token = input_.next();
  }
  const size_t parameter_count = definition_.size();
  for (; !token.ends_line(); token = input_.next()) {
    if (token.is('\\')) {
      const Location backslash = token.location;
      token = input_.next();
      if (token.kind != TokenKind::Newline && !token.is('\\')) {
        fail_fatally(backslash, "a \\ that continues a macro must end its line");
      }
    }
    definition_.push_back(token);
    if (definition_.size() > limits::kPendingTokens) {
      fail_fatally(definition.name.location,
                   fmt::format("this macro has more than {} tokens", limits::kPendingTokens));
    }
  }
  definition.parameters = std::span(definition_).first(parameter_count);
  definition.body = std::span(definition_).subspan(parameter_count);
  add_macro(definition);
}

// parameters = "(" [ name { "," name } [ "," ] ] ")"
void Preprocessor::read_parameters() {
  for (Token token = input_.next(); !token.is(')');) {
    if (token.kind != TokenKind::Name || definition_.size() > limits::kStatementTokens) {
      fail_fatally(token.location, "expected a parameter's name",
                   "for a macro without parameters, put a space before the parenthesis");
    }
    definition_.push_back(token);
    token = input_.next();
    if (token.is(',')) {
      token = input_.next();
    } else if (!token.is(')')) {
      fail_fatally(token.location, "expected ',' or ')' after a parameter");
    }
  }
}

void Preprocessor::open_condition(const Token& word, bool wanted) {
  const Token name = expect(TokenKind::Name, "a macro's name");
  expect_line_end();
  conditions_.push_back({word.location, is_enabled() && macros_.is_defined(name.name()) == wanted});
}

void Preprocessor::close_condition(const Token& word, bool is_else) {
  if (conditions_.empty()) {
    fail_fatally(word.location, fmt::format("this #{} has no #ifdef or #ifndef", names_.text(word.name())));
  }
  expect_line_end();
  const Condition closed = conditions_.back();
  conditions_.pop_back();
  if (is_else) conditions_.push_back({closed.opened_at, is_enabled() && !closed.is_true});
}

void Preprocessor::include() {
  Location location = Location::None;
  const std::string name = expect_file_name(location);
  expect_line_end();
  std::vector<std::string> paths{name};
  for (const std::string& folder : include_folders_) paths.push_back(join_paths(folder, name));
  input_.open(name, paths, location);
}

// line = "#line" integer string newline
void Preprocessor::renumber_lines(const Token& word) {
  if (word.depth > 0) fail_fatally(word.location, "#line cannot stand inside a macro");
  const Token number = expect(TokenKind::Integer, "a line number");
  if (!number.is_plain || number.value > INT32_MAX)
    fail_fatally(number.location, "expected a decimal line number");
  Location location = Location::None;
  std::string name = expect_file_name(location);
  expect_line_end();
  input_.renumber(std::move(name), static_cast<uint32_t>(number.value));
}

Token Preprocessor::expect(TokenKind kind, std::string_view wanted) {
  const Token token = input_.next();
  if (token.kind != kind) fail_fatally(token.location, fmt::format("expected {}", wanted));
  return token;
}

std::string Preprocessor::expect_file_name(Location& location) {
  const Token token =
      expect(TokenKind::String, "a file name in straight double quotes, such as \"textflag.h\"");
  location = token.location;
  std::optional<std::string> name = unquote(sources_.text_at(location).substr(0, token.value));
  if (!name || name->contains('\0'))
    fail_fatally(location, "this file name has an invalid escape", "write / between folders");
  return std::move(*name);
}

void Preprocessor::expect_line_end() {
  const Token token = input_.next();
  if (!token.ends_line()) fail_fatally(token.location, "expected the end of the line after this directive");
}

}  // namespace nine
