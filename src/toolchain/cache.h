// Answers from Go's tools, kept under the user's cache folder so that the assembler starts no
// process. An entry is one small file that holds its whole key, and is replaced in one step.
#pragma once

#include <functional>
#include <string>

namespace nine {

// The stored answer for `key`, or else that of `ask`, which is then stored if that is possible.
std::string cached(const std::string& key, const std::function<std::string()>& ask);

// For keys: text that changes when a file is replaced or modified.
std::string file_identity(const std::string& path);

}  // namespace nine
