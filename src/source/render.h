// Turns problems into text: the message, the source line with a caret, the macro trail and the fix.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "source/diagnostics.h"
#include "source/sources.h"

namespace nine {

enum class Severity : uint8_t { Error, Warning, Note };

class Renderer {
 public:
  Renderer(const Sources& sources, bool colour) : sources_(sources), colour_(colour) {}

  void add(Severity severity, const Problem& problem, Location statement);
  std::string take() { return std::move(out_); }

 private:
  void message(Severity severity, Location where, std::string_view text);
  void excerpt(const Position& position);
  void macro_trail(std::span<const Sources::Expansion> trail);
  void styled(std::string_view style, std::string_view text);

  const Sources& sources_;
  bool colour_;
  std::string out_;
};

}  // namespace nine
