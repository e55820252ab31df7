// What all the text tables share: lines, # comments, and columns between bars.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace nine::tablegen {

// Calls `visit` for each line that is not blank or a comment, and adds the file and line to
// any exception that it throws.
void for_each_line(const std::string& path, const std::function<void(std::string_view)>& visit);

// The trimmed columns, with empty ones added to make `count`.
std::vector<std::string> columns_of(std::string_view line, size_t count);

std::vector<std::string> words_of(std::string_view text);

void write_table(const std::string& path, std::string_view text);

}  // namespace nine::tablegen
