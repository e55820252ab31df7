#include "syntax/macros.h"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <ranges>

#include "source/diagnostics.h"
#include "source/limits.h"

namespace nine {
namespace {

// What these cost beside their tokens, so that empty macros reach the limit too.
constexpr size_t kExpansionWork = 4;
constexpr size_t kDefinitionWork = 32;

[[noreturn]] void fail_too_long(const Token& name) {
  fail_fatally(name.location,
               fmt::format("this macro call makes more than {} tokens", limits::kPendingTokens));
}

}  // namespace

Macros::~Macros() {
  for (const Macro& macro : macros_) names_.macro(macro.name.name()) = 0;
}

void Macros::define(Definition definition) {
  const NameId name = definition.name.name();
  if (is_defined(name)) {
    throw FatalProblem{{definition.name.location,
                        fmt::format("macro {} is already defined", names_.text(name)),
                        "#undef it first, or include each header only once",
                        {{macros_[names_.macro(name) - 1].name.location, "the first definition is here"}}}};
  }
  tsl::robin_map<NameId, size_t> numbers;
  for (const Token& parameter : definition.parameters) {
    if (!numbers.try_emplace(parameter.name(), numbers.size()).second) {
      fail_fatally(parameter.location,
                   fmt::format("two parameters are named {}", names_.text(parameter.name())));
    }
  }
  std::vector<Location> locations;
  locations.reserve(definition.body.size());
  for (Token& token : definition.body) {
    locations.push_back(token.location);
    if (token.kind != TokenKind::Name || !token.is_plain) continue;
    if (const auto found = numbers.find(token.name()); found != numbers.end()) {
      token = {found->second, token.location, kParameter};
    }
  }
  count_work(definition.name, definition.body.size() + kDefinitionWork);
  macros_.push_back({std::move(definition), sources_.add_macro(names_.text(name), std::move(locations))});
  names_.macro(name) = static_cast<uint32_t>(macros_.size());
}

void Macros::undefine(const Token& name) {
  if (!is_defined(name.name())) {
    fail_fatally(name.location,
                 fmt::format("{} is not a macro, so it cannot be undefined", names_.text(name.name())),
                 "put the #undef under an #ifdef");
  }
  names_.macro(name.name()) = 0;
}

bool Macros::expand(const Token& name) {
  // Go spells · and ∕ out when it stores a token, and the result names no macro.
  if (!name.is_plain && name.depth > 0) return false;
  const Macro& macro = macros_[names_.macro(name.name()) - 1];
  if (macro.takes_arguments && !read_arguments(macro, name)) return false;
  if (name.depth >= limits::kMacroDepth) {
    fail_fatally(
        name.location, fmt::format("macros are nested more than {} deep", limits::kMacroDepth),
        fmt::format("{} must not expand to itself, directly or through others", names_.text(name.name())));
  }

  const auto depth = static_cast<uint8_t>(name.depth + 1);
  const size_t before = input_.pending();
  const Location first = sources_.add_expansion(macro.source, macro.body.size(), name.location);
  const auto push = [&](Token token) {
    token.depth = depth;
    *input_.push(1) = token;
  };
  for (size_t i = macro.body.size(); i-- > 0;) {
    Token token = macro.body[i];
    if (token.kind == kParameter) {
      const std::span<const Token> tokens = argument(token.value);
      if (input_.pending() > limits::kPendingTokens) fail_too_long(name);
      for (const Token& each : tokens | std::views::reverse) push(each);
      if (!tokens.empty()) continue;
      token = macro.parameters[token.value];  // In Go an empty argument leaves the parameter's name.
    }
    token.location = first + i;
    push(token);
  }
  if (input_.pending() > limits::kPendingTokens) fail_too_long(name);
  count_work(name, input_.pending() - before + kExpansionWork);
  return true;
}

// arguments = "(" [ tokens { "," tokens } ] ")"
bool Macros::read_arguments(const Macro& macro, const Token& name) {
  const Token open = input_.next();
  if (!open.is('(')) {
    *input_.push(1) = open;
    return false;
  }
  arguments_.clear();
  argument_starts_.clear();
  argument_starts_.push_back(0);
  for (int nesting = 0; nesting >= 0;) {
    const Token token = input_.next();
    if (token.kind == TokenKind::Newline || token.kind == TokenKind::EndOfFile) {
      fail_on_arguments(macro, name, "the arguments of {} must be closed on the same line");
    }
    nesting += (token.is('(') ? 1 : 0) - (token.is(')') ? 1 : 0);
    if (nesting < 0 || (nesting == 0 && token.is(','))) {
      argument_starts_.push_back(static_cast<uint32_t>(arguments_.size()));
    } else {
      arguments_.push_back(token);
    }
    if (arguments_.size() + argument_starts_.size() > limits::kPendingTokens) fail_too_long(name);
  }
  size_t given = argument_starts_.size() - 1;
  if (given == 1 && arguments_.empty() && macro.parameters.empty()) given = 0;
  if (const size_t wanted = macro.parameters.size(); given != wanted) {
    fail_on_arguments(macro, name,
                      fmt::format("{{}} takes {} argument{}, not {}", wanted, wanted == 1 ? "" : "s", given));
  }
  return true;
}

std::span<const Token> Macros::argument(size_t number) const {
  return {arguments_.data() + argument_starts_[number], arguments_.data() + argument_starts_[number + 1]};
}

void Macros::fail_on_arguments(const Macro& macro, const Token& name, const std::string& format) const {
  throw FatalProblem{{name.location,
                      fmt::format(fmt::runtime(format), fmt::format("macro {}", names_.text(name.name()))),
                      {},
                      {{macro.name.location, "it is defined here"}}}};
}

void Macros::count_work(const Token& name, size_t tokens) {
  work_ += tokens;
  if (work_ > limits::kExpandedTokens) {
    fail_fatally(name.location,
                 fmt::format("macros have expanded to more than {} tokens", limits::kExpandedTokens),
                 "look for macros that each call the next several times");
  }
}

}  // namespace nine
