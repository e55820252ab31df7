// Go's preprocessor is a small part of C's: #define, #undef, #include, #ifdef, #ifndef, #else,
// #endif and #line. It turns a file into statements, as lists of tokens.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "source/sources.h"
#include "support/buffer.h"
#include "syntax/input.h"
#include "syntax/macros.h"
#include "syntax/names.h"
#include "syntax/origins.h"
#include "syntax/token.h"

namespace nine {

class Preprocessor {
 public:
  struct Options {
    std::vector<std::string> defines;  // NAME or NAME=TOKENS.
    std::vector<std::string> include_folders;
    bool wants_only_symbols = false;  // Statements that do not mention SB may be left out.
  };

  Preprocessor(const std::string& path, const Options& options, Sources& sources, Names& names,
               Origins& origins);

  // The next statement with the token that ends it, or a label with its colon; empty at the end
  // of the input. It is valid until the next call.
  std::span<const Token> next_statement() {
    while (true) {
      if (filter_ && at_line_start_) input_.skip_lines(*filter_);
      const std::span<const Token> tokens = input_.take_plain_statement();
      if (tokens.empty()) {
        if (read_statement()) return statement_;
        continue;
      }
      at_line_start_ = tokens.back().kind == TokenKind::Newline;
      if (tokens.size() == 1) continue;
      has_seen_code_ = true;
      place_ = {tokens[0].location, input_.line(), input_.origin()};
      return tokens;
    }
  }

  // Where the last statement stands.
  const Place& place() const { return place_; }

 private:
  struct Condition {
    Location opened_at;
    bool is_true;
  };

  bool read_statement();
  bool read_to_special_token();
  bool is_passed_over(const Token& token);
  void add_macro(const Macros::Definition& definition);
  void predefine(std::span<const std::string> defines);

  // directives.cc
  void run_directives(Location hash);
  void run_directive(const Token& word);
  void define();
  void read_parameters();
  void open_condition(const Token& word, bool wanted);
  void close_condition(const Token& word, bool is_else);
  void include();
  void renumber_lines(const Token& word);
  Token expect(TokenKind kind, std::string_view wanted);
  std::string expect_file_name(Location& location);
  void expect_line_end();
  bool is_enabled() const { return conditions_.empty() || conditions_.back().is_true; }

  Sources& sources_;
  Names& names_;
  Input input_;
  Macros macros_;
  std::vector<std::string> include_folders_;
  std::vector<Condition> conditions_;
  std::unique_ptr<LineFilter> filter_;
  Buffer<Token> statement_;
  Buffer<Token> definition_;  // The parameters and body of a #define.
  Place place_;
  bool at_line_start_ = true;
  bool has_seen_code_ = false;
};

}  // namespace nine
