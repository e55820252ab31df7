// Command-line flags by Go's rules: -flag and --flag are the same, a value follows = or a
// space, and the first word that is no flag ends them.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace nine {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class UnknownFlag : public UsageError {
 public:
  using UsageError::UsageError;
};

struct Flag {
  std::string_view name;
  std::string_view value_name;  // Empty for a switch, which is "true" unless = gives it a value.
  std::string_view help;
  std::function<void(std::string_view)> set;
};

std::function<void(std::string_view)> set_switch(bool& target);
std::function<void(std::string_view)> set_string(std::string& target);
std::function<void(std::string_view)> add_string(std::vector<std::string>& target);
// Each use adds one, and -flag=N sets the count.
std::function<void(std::string_view)> count_uses(int& target);

// Sets each flag and gives the arguments that follow them.
std::vector<std::string> parse_flags(std::span<const Flag> flags, std::span<const std::string> arguments);

std::string describe_flags(std::span<const Flag> flags);

}  // namespace nine
