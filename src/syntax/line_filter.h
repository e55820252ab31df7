// -gensymabis needs only the lines that mention SB, which in most files are few. This finds the
// next line that may matter without lexing those before it: one with SB, a directive, the start
// of a comment that may hide later lines, or a macro that leads to any of these.
#pragma once

#include <bitset>
#include <span>
#include <string_view>

#include "support/buffer.h"
#include "syntax/names.h"
#include "syntax/token.h"

namespace nine {

class LineFilter {
 public:
  explicit LineFilter(const Names& names);

  void note_macro(const Token& name, std::span<const Token> body);

  // The start of the first line that may matter, from the line at `text` on. The text ends in a zero byte.
  const char* find_line(const char* text) const;

 private:
  struct Facts {
    bool matters = false;
    bool is_in_a_body = false;
  };

  void watch(std::string_view start);

  const Names& names_;
  std::bitset<1 << 16> watched_;  // By the first two bytes of a token.
  Buffer<Facts> facts_;           // By NameId.
  bool passes_all_ = false;
};

}  // namespace nine
