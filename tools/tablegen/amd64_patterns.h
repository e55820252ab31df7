#pragma once

#include <string>
#include <string_view>

#include "target/amd64/operand_class.h"

namespace nine::tablegen {

// What one operand of a rule accepts.
struct Pattern {
  amd64::ClassSet classes = 0;
  std::string text;  // For messages that list an instruction's forms.

  bool operator==(const Pattern&) const = default;
};

// `types` is an operand type of forms.txt or spellings.txt, or several between slashes.
Pattern pattern_for(std::string_view types, bool is_evex);

}  // namespace nine::tablegen
