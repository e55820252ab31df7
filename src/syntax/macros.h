// A macro is a list of tokens. Expanding one puts them back in front of the input, where they are
// read again, so a body may call other macros and may even hold directives. Nothing protects a
// macro from itself: each token counts the expansions that it came through, and that ends recursion.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "source/sources.h"
#include "support/arena.h"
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
    std::span<const Token> parameters{};
    std::span<const Token> body{};
  };

  Macros(Sources& sources, Names& names, Input& input) : sources_(sources), names_(names), input_(input) {}
  Macros(const Macros&) = delete;
  Macros& operator=(const Macros&) = delete;
  ~Macros();

  bool is_defined(NameId name) const { return names_.macro(name) != 0; }

  // Copies the tokens.
  void define(const Definition& definition);
  void undefine(const Token& name);

  // Replaces a macro's name, and the arguments that follow it, by its body. False if the name is
  // to stay as it is.
  bool expand(const Token& name);

 private:
  // go_asm.h can hold thousands of these, so they are small.
  struct Macro {
    const Token* tokens;  // The body, and then the parameters.
    uint32_t body_size;
    uint32_t parameter_count : 31;
    bool takes_arguments : 1;
    NameId name;
    Location location;
    Sources::MacroIndex source;
  };

  void mark_parameters(std::span<Token> body, std::span<const Token> parameters);
  bool read_arguments(const Macro& macro, const Token& name);
  void push_with_arguments(const Macro& macro, const Token& name, Location first);
  [[noreturn]] void fail_on_arguments(const Macro& macro, const Token& name, const std::string& format) const;
  void count_work(const Token& name, size_t tokens);

  Sources& sources_;
  Names& names_;
  Input& input_;
  Buffer<Macro> macros_;
  Arena<Token> tokens_;
  Buffer<uint32_t> parameter_numbers_;  // By NameId and from 1, while a macro is being defined.
  Buffer<Token> arguments_;
  Buffer<uint32_t> argument_starts_;
  size_t work_ = 0;
};

}  // namespace nine
