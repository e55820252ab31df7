#include "support/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.h"

namespace nine {
namespace {

const Flag& find_flag(std::span<const Flag> flags, std::string_view name) {
  if (const auto flag = std::ranges::find(flags, name, &Flag::name); flag != flags.end()) return *flag;
  NearestName nearest(name);
  for (const Flag& flag : flags) nearest.offer(flag.name);
  const bool helpful = name.size() > 2 && !nearest.best().empty();
  throw UnknownFlag(fmt::format("unknown flag -{}{}", name,
                                helpful ? fmt::format("; did you mean -{}?", nearest.best()) : ""));
}

}  // namespace

std::function<void(std::string_view)> set_switch(bool& target) {
  return [&target](std::string_view value) {
    const std::string upper = to_upper(value);
    target = upper == "1" || upper == "T" || upper == "TRUE";
    if (!target && upper != "0" && upper != "F" && upper != "FALSE") {
      throw UsageError(fmt::format("a switch is true or false, not '{}'", value));
    }
  };
}

std::function<void(std::string_view)> set_string(std::string& target) {
  return [&target](std::string_view value) { target = value; };
}

std::function<void(std::string_view)> add_string(std::vector<std::string>& target) {
  return [&target](std::string_view value) { target.emplace_back(value); };
}

std::function<void(std::string_view)> count_uses(int& target) {
  return [&target](std::string_view value) {
    if (value == "true" || value == "false") {
      target = value == "true" ? target + 1 : 0;
      return;
    }
    const auto [end, error] = std::from_chars(value.begin(), value.end(), target);
    if (error != std::errc() || end != value.end())
      throw UsageError(fmt::format("'{}' is not a count", value));
  };
}

std::vector<std::string> parse_flags(std::span<const Flag> flags, std::span<const std::string> arguments) {
  const auto take = [&arguments]() -> std::string_view {
    return std::exchange(arguments, arguments.subspan(1))[0];
  };
  while (!arguments.empty() && arguments[0].size() > 1 && arguments[0][0] == '-') {
    std::string_view word = take();
    if (word == "--") break;
    word.remove_prefix(word[1] == '-' ? 2 : 1);
    const size_t equals = word.find('=');
    const Flag& flag = find_flag(flags, word.substr(0, equals));
    if (equals != std::string_view::npos) {
      flag.set(word.substr(equals + 1));
    } else if (flag.value_name.empty()) {
      flag.set("true");
    } else if (arguments.empty()) {
      throw UsageError(fmt::format("-{} needs a value", flag.name));
    } else {
      flag.set(take());
    }
  }
  return {arguments.begin(), arguments.end()};
}

std::string describe_flags(std::span<const Flag> flags) {
  std::string text;
  for (const Flag& flag : flags) {
    if (flag.help.empty()) continue;
    text += fmt::format("  {:<18} {}\n", fmt::format("-{} {}", flag.name, flag.value_name), flag.help);
  }
  return text;
}

}  // namespace nine
