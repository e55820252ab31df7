// Reads target/amd64/spellings.txt, whose head explains the language.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "amd64_forms.h"

namespace nine::tablegen {

// One form that a name may stand for.
struct Choice {
  size_t form;
  std::vector<std::string> operands;  // The second column.
  std::string note;
};

struct Spellings {
  std::map<std::string, std::vector<Choice>> choices;  // By Go's name, best first.
  std::map<std::string, std::string> aliases;
  std::set<std::string> only_32_bit;
};

Spellings read_spellings(const std::string& path, const std::vector<FormRow>& forms);

}  // namespace nine::tablegen
