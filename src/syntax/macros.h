// A macro is a list of tokens. Expanding one puts them back in front of the input, where they are
// read again, so a body may call other macros and may even hold directives. Nothing protects a
// macro from itself: each token counts the expansions that it came through, and that ends recursion.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "source/sources.h"
#include "support/buffer.h"
#include "syntax/input.h"
#include "syntax/names.h"
#include "syntax/token.h"

namespace nine {

class Macros {
 public:
  struct Definition {
    Token name;
    bool takes_arguments = false;
    std::vector<Token> parameters{};
    std::vector<Token> body{};
  };

  Macros(Sources& sources, Names& names, Input& input) : sources_(sources), names_(names), input_(input) {}
  Macros(const Macros&) = delete;
  Macros& operator=(const Macros&) = delete;
  ~Macros();

  bool is_defined(NameId name) const { return names_.macro(name) != 0; }
  void define(Definition definition);
  void undefine(const Token& name);

  // Replaces a macro's name, and the arguments that follow it, by its body. False if the name is
  // to stay as it is.
  bool expand(const Token& name);

 private:
  // Stands in a body for the argument whose number is the token's value.
  static constexpr TokenKind kParameter = TokenKind::SkippedLines;

  struct Macro : Definition {
    Sources::MacroIndex source;
  };

  bool read_arguments(const Macro& macro, const Token& name);
  std::span<const Token> argument(size_t number) const;
  [[noreturn]] void fail_on_arguments(const Macro& macro, const Token& name, const std::string& format) const;
  void count_work(const Token& name, size_t tokens);

  Sources& sources_;
  Names& names_;
  Input& input_;
  std::vector<Macro> macros_;
  Buffer<Token> arguments_;
  Buffer<uint32_t> argument_starts_;
  size_t work_ = 0;
};

}  // namespace nine
