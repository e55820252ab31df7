#pragma once

#include <string>

namespace nine {

// Whether a source file is one that the user cannot mend: part of Go, in the module cache, or vendored.
bool is_third_party(const std::string& path, const std::string& go_assembler);

}  // namespace nine
