// Prints the tables that target/amd64/rule.h declares.
#pragma once

#include <string>
#include <vector>

#include "amd64_forms.h"
#include "amd64_spellings.h"

namespace nine::tablegen {

// A constant for each of Go's names.
std::string print_mnemonics(const Spellings& spellings);

std::string print_rules(const Spellings& spellings, const std::vector<FormRow>& forms);

}  // namespace nine::tablegen
