#include "syntax/macros.h"

#include <fmt/format.h>

#include <algorithm>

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

Token placed(Token token, Location location, uint64_t depth) {
  token.location = location;
  token.depth = depth;
  return token;
}

}  // namespace

Macros::~Macros() {
  for (const Macro& macro : macros_) names_.macro(macro.name) = 0;
}

void Macros::define(const Definition& definition) {
  const NameId name = definition.name.name();
  if (is_defined(name)) {
    throw FatalProblem{{definition.name.location,
                        fmt::format("macro {} is already defined", names_.as_typed(name)),
                        "#undef it first, or include each header only once",
                        {{macros_[names_.macro(name) - 1].location, "the first definition is here"}}}};
  }
  const size_t size = definition.body.size();
  const size_t parameter_count = definition.parameters.size();
  count_work(definition.name, (4 * (size + parameter_count)) + kDefinitionWork);
  std::ranges::copy(definition.parameters,
                    std::ranges::copy(definition.body, tokens_.room(size + parameter_count)).out);
  const std::span<Token> tokens = tokens_.commit(size + parameter_count);
  if (parameter_count > 0) mark_parameters(tokens.first(size), definition.parameters);

  const Sources::MacroIndex source = sources_.add_macro(names_.text(name));
  for (const Token& token : definition.body) sources_.add_macro_token(token.location);
  macros_.push_back({tokens.data(), static_cast<uint32_t>(size),
                     static_cast<uint32_t>(parameter_count) & INT32_MAX, definition.takes_arguments, name,
                     definition.name.location, source});
  names_.macro(name) = static_cast<uint32_t>(macros_.size());
}

void Macros::mark_parameters(std::span<Token> body, std::span<const Token> parameters) {
  parameter_numbers_.pad_to(names_.size());
  const auto number_of = [this](const Token& token) -> uint32_t& {
    return parameter_numbers_[std::to_underlying(token.name_or_none())];
  };
  for (uint32_t count = 0; const Token& parameter : parameters) {
    if (number_of(parameter) != 0) {
      fail_fatally(parameter.location,
                   fmt::format("two parameters are named {}", names_.as_typed(parameter.name())));
    }
    number_of(parameter) = ++count;
  }
  for (Token& token : body) {
    if (number_of(token) != 0 && token.is_plain)
      token = {number_of(token) - 1, token.location, TokenKind::Parameter};
  }
  for (const Token& parameter : parameters) number_of(parameter) = 0;
}

void Macros::undefine(const Token& name) {
  if (!is_defined(name.name())) {
    fail_fatally(name.location,
                 fmt::format("{} is not a macro, so it cannot be undefined", names_.as_typed(name.name())),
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
    fail_fatally(name.location, fmt::format("macros are nested more than {} deep", limits::kMacroDepth),
                 fmt::format("{} must not expand to itself, directly or through others",
                             names_.as_typed(name.name())));
  }

  const size_t before = input_.pending_count();
  const Location first = sources_.add_expansion(macro.source, macro.body_size, name.location);
  if (macro.parameter_count > 0) {
    push_with_arguments(macro, name, first);
  } else {
    const uint64_t depth = name.depth + 1;
    Token* out = input_.push(macro.body_size);
    for (size_t i = macro.body_size; i-- > 0; ++out) *out = placed(macro.tokens[i], first + i, depth);
  }
  if (input_.pending_count() > limits::kPendingTokens) fail_too_long(name);
  count_work(name, input_.pending_count() - before + kExpansionWork);
  return true;
}

void Macros::push_with_arguments(const Macro& macro, const Token& name, Location first) {
  const std::span<const Token> body(macro.tokens, macro.body_size);
  const uint32_t* starts = argument_starts_.data();
  const Token* arguments = arguments_.data();
  size_t count = body.size();
  if (arguments_.size() != macro.parameter_count) {  // Some argument is longer than one token.
    for (const Token& token : body) {
      if (token.kind == TokenKind::Parameter) count += starts[token.value + 1] - starts[token.value] - 1;
    }
    if (count > limits::kPendingTokens) fail_too_long(name);
  }

  const uint64_t depth = name.depth + 1;
  Token* out = input_.push(count);
  for (size_t i = body.size(); i-- > 0;) {
    const Token token = body[i];
    if (token.kind != TokenKind::Parameter) {
      *out = placed(token, first + i, depth);
      ++out;
      continue;
    }
    for (size_t at = starts[token.value + 1]; at-- > starts[token.value];)
      *out++ = placed(arguments[at], arguments[at].location, depth);
  }
}

// arguments = "(" [ tokens { "," tokens } ] ")"
bool Macros::read_arguments(const Macro& macro, const Token& name) {
  if (!input_.waiting().back().is('(')) return false;
  input_.drop(1);
  arguments_.clear();
  argument_starts_.clear();
  argument_starts_.push_back(0);
  bool is_blank = true;
  for (int nesting = 0; nesting >= 0;) {
    const std::span<const Token> waiting = input_.waiting();
    size_t left = waiting.size();
    while (left > 0 && nesting >= 0) {
      const Token token = waiting[--left];
      if (token.ends_line())
        fail_on_arguments(macro, name, "the arguments of {} must be closed on the same line");
      nesting += (token.is('(') ? 1 : 0) - (token.is(')') ? 1 : 0);
      if (nesting > 0 || (nesting == 0 && !token.is(','))) {
        arguments_.push_back(token);
        is_blank = false;
        continue;
      }
      // In Go an empty argument leaves the parameter's name.
      const size_t number = argument_starts_.size() - 1;
      if (arguments_.size() == argument_starts_.back() && number < macro.parameter_count) {
        arguments_.push_back(macro.tokens[macro.body_size + number]);
      }
      argument_starts_.push_back(static_cast<uint32_t>(arguments_.size()));
    }
    input_.drop(waiting.size() - left);
    if (arguments_.size() + argument_starts_.size() > limits::kPendingTokens) fail_too_long(name);
  }

  const size_t wanted = macro.parameter_count;
  const size_t given =
      argument_starts_.size() == 2 && is_blank && wanted == 0 ? 0 : argument_starts_.size() - 1;
  if (given != wanted) {
    fail_on_arguments(macro, name,
                      fmt::format("{{}} takes {} argument{}, not {}", wanted, wanted == 1 ? "" : "s", given));
  }
  return true;
}

void Macros::fail_on_arguments(const Macro& macro, const Token& name, const std::string& format) const {
  throw FatalProblem{{name.location,
                      fmt::format(fmt::runtime(format), "macro " + names_.as_typed(name.name())),
                      {},
                      {{macro.location, "it is defined here"}}}};
}

void Macros::count_work(const Token& name, size_t tokens) {
  work_ += tokens;
  if (work_ > limits::kExpandedTokens) [[unlikely]] {
    fail_fatally(name.location,
                 fmt::format("macros have expanded to more than {} tokens", limits::kExpandedTokens),
                 "look for macros that each call the next several times");
  }
}

}  // namespace nine
