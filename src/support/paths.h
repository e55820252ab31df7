// Paths as text, with the results that Go's path package gives: they end up in objects.
#pragma once

#include <string>
#include <string_view>

namespace nine {

// Without repeated slashes, . and whatever .. undoes.
std::string clean_path(std::string_view path);

std::string join_paths(std::string_view folder, std::string_view name);

std::string folder_of(std::string_view path);

std::string_view base_name(std::string_view path);

// As the shell reached it, through links, if $PWD says so.
std::string working_folder();

std::string absolute_path(std::string_view path);

}  // namespace nine
