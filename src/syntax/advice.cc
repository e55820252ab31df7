#include "syntax/advice.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "support/text.h"
#include "syntax/expression.h"
#include "syntax/literals.h"
#include "syntax/scan.h"

namespace nine {
namespace {

constexpr auto kTextFlags =
    std::to_array<std::string_view>({"NOPROF", "DUPOK", "NOSPLIT", "RODATA", "NOPTR", "WRAPPER", "NEEDCTXT",
                                     "TLSBSS", "NOFRAME", "REFLECTMETHOD", "TOPFRAME", "ABIWRAPPER"});

// The header that would define a name.
std::string_view header_for(std::string_view name) {
  if (std::ranges::find(kTextFlags, name) != kTextFlags.end()) return "textflag.h";
  if (name == "NO_LOCAL_POINTERS" || name == "GO_ARGS" || name == "GO_RESULTS_INITIALIZED" ||
      name.starts_with("FUNCDATA_") || name.starts_with("PCDATA_")) {
    return "funcdata.h";
  }
  if (name.starts_with("const_") || name.ends_with("__size")) return "go_asm.h";
  return {};
}

void offer_macros(NearestName& nearest, const Names& names) {
  for (uint32_t number = 1; number < names.size(); ++number) {
    if (names.macro(NameId{number}) != 0) nearest.offer(names.text(NameId{number}));
  }
}

std::string did_you_mean(const NearestName& nearest, std::string_view otherwise = {}) {
  return nearest.best().empty() ? std::string(otherwise)
                                : fmt::format("did you mean {}?", as_typed(nearest.best()));
}

// A name that should have been a macro.
std::optional<Problem> explain_missing_macro(const Token& token, const Names& names) {
  const std::string_view name = names.text(token.name());
  if (names.macro(token.name()) != 0 && token.is_plain) {
    return Problem{token.location, fmt::format("macro {} needs its arguments in parentheses", name)};
  }
  const std::string_view header = header_for(name);
  if (header.empty()) return std::nullopt;
  return Problem{token.location, fmt::format("{} is not defined", name),
                 fmt::format("add #include \"{}\" at the top of the file", header)};
}

std::optional<Problem> explain_foreign_register(const Token& token, const Names& names,
                                                std::string_view prefix = {}) {
  const std::string_view name = names.text(token.name());
  const Register reg = names.vocabulary().find_foreign_register(name);
  if (reg == Register::None) return std::nullopt;
  return Problem{token.location, fmt::format("there is no register {}{}", prefix, name),
                 fmt::format("Go's name for it is {}", names.vocabulary().register_name(reg))};
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

// For a register whose number is out of range, such as R16.
std::string describe_register_family(std::string_view name, const Names& names) {
  if (without_number(name) == name) return {};
  std::vector<std::string> family = names.vocabulary().register_names();
  std::erase_if(family,
                [&](const std::string& each) { return without_number(each) != without_number(name); });
  if (family.size() < 2) return {};
  const auto [first, last] =
      std::ranges::minmax(family, {}, [](const std::string& each) { return std::pair(each.size(), each); });
  return fmt::format("these registers go from {} to {}", first, last);
}

std::string suggest_register_or_macro(std::string_view name, const Names& names, std::string_view otherwise) {
  if (std::string range = describe_register_family(name, names); !range.empty()) return range;
  NearestName nearest(name);
  offer_macros(nearest, names);
  for (const std::string& each : names.vocabulary().register_names()) nearest.offer(each);
  return did_you_mean(nearest, otherwise);
}

// The tokens from `first` as one name, if they are a package path typed with . or / and (SB) follows.
std::optional<Problem> explain_typed_path(const Token* first, const Names& names) {
  std::string path;
  const Token* separator = nullptr;
  const Token* token = first;
  for (; token->kind == TokenKind::Name || token->is('.') || token->is('/'); ++token) {
    if (token->kind != TokenKind::Name && separator == nullptr) separator = token;
    path += token->kind == TokenKind::Name ? names.as_typed(token->name())
                                           : std::string(1, static_cast<char>(token->kind));
  }
  while (!token->ends_statement() && !token->is(',') && !token->is(NameId::SB)) ++token;
  if (separator == nullptr || !token->is(NameId::SB)) return std::nullopt;
  return Problem{separator->location,
                 separator->is('.') ? "a symbol's name takes a middle dot (·, U+00B7), not a full stop"
                                    : "a symbol's name takes a division slash (∕, U+2215), not /",
                 fmt::format("write {}", as_typed(path))};
}

// Whether two tokens are written as one word, as in 0FFh.
bool is_joined_to(const Token& first, const Token& second, const Sources& sources) {
  const Location start = sources.spelling(first.location);
  const Location next = sources.spelling(second.location);
  return next > start && next < start + scan::word_length(sources.text_at(start).begin());
}

constexpr std::string_view kCommentAdvice = "comments start with //, and ; only separates statements";

// Two words in a row are no operand.
bool starts_prose(const Token* token, const Names& names) {
  return token->kind == TokenKind::Name && token[1].kind == TokenKind::Name &&
         to_upper(names.text(token[1].name())) != "PTR";
}

std::string_view advice_for_stray(utf8proc_int32_t rune) {
  const auto is_one_of = [rune](std::u32string_view set) {
    return set.contains(static_cast<char32_t>(rune));
  };
  if (is_one_of(U"•∙⋅・･‧·⸱")) return "the dot in a symbol's name is · (U+00B7)";
  if (is_one_of(U"⁄／")) return "the slash in a symbol's name is ∕ (U+2215)";
  if (is_one_of(U"“”‘’„")) return "use straight quotes";
  if (is_one_of(U"‐‑‒–—−")) return "use an ASCII minus sign";
  if (utf8proc_category(rune) == UTF8PROC_CATEGORY_ZS)
    return "it looks like a space; replace it with a real one";
  return "delete it";
}

Problem explain_stray_character(Location location, std::string_view text) {
  utf8proc_int32_t rune = 0;
  if (utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &rune) <= 0) {
    return {location, fmt::format("byte {:#04x} is not UTF-8", static_cast<uint8_t>(text[0])),
            "save the file as UTF-8"};
  }
  return {location, fmt::format("stray character U+{:04X}", rune), std::string(advice_for_stray(rune))};
}

}  // namespace

Problem explain_malformed(const Token& token, const Sources& sources) {
  switch (static_cast<LexicalFault>(token.value)) {
    case LexicalFault::Number:
      return {token.location, "this number is malformed",
              "numbers are written as in Go: 10, 0x0a, 0b1010, 1_000, 1.5e3; a leading 0 means octal"};
    case LexicalFault::IntegerRange: return {token.location, "this number does not fit in 64 bits"};
    case LexicalFault::FloatRange: return {token.location, "this number is too large for a float64"};
    case LexicalFault::OpenQuote: return {token.location, "this quote is not closed on its line"};
    case LexicalFault::OpenComment: return {token.location, "this comment has no closing */"};
    case LexicalFault::StrayCharacter: break;
  }
  return explain_stray_character(token.location, sources.text_at(token.location));
}

Problem explain_unknown_mnemonic(const Token* word, const Names& names) {
  if (auto problem = explain_missing_macro(*word, names)) return *problem;
  const Vocabulary& vocabulary = names.vocabulary();
  const std::string_view name = names.text(word->name());
  Problem problem{word->location, fmt::format("unknown instruction {}", names.as_typed(word->name()))};
  const Mnemonic in_capitals = find_mnemonic(vocabulary, to_upper(name));
  const bool is_lower_case = name != to_upper(name);
  if (is_lower_case && starts_prose(word + 1, names)) {
    problem.fix = kCommentAdvice;
    return problem;
  }
  if (in_capitals != Mnemonic::None && !(word[1].ends_statement() && vocabulary.takes_label(in_capitals))) {
    problem.fix = fmt::format("instructions are written in capitals: {}", to_upper(name));
    return problem;
  }
  if (in_capitals == Mnemonic::None) problem.fix = vocabulary.describe_foreign_mnemonic(name);
  if (!problem.fix.empty()) return problem;

  NearestName nearest(name);
  offer_macros(nearest, names);
  for (const MnemonicName& each : kCommonMnemonics) nearest.offer(each.name);
  for (const MnemonicName& each : vocabulary.mnemonics()) nearest.offer(each.name);
  const bool may_be_label = word[1].ends_statement() && is_lower_case;
  problem.fix = may_be_label ? fmt::format("a label ends in a colon: {}:", name)
                             : did_you_mean(nearest, kCommentAdvice);
  return problem;
}

Problem explain_suffix(const Token* dot, const Names& names) {
  if (auto problem = explain_typed_path(dot, names)) return *problem;
  if (names.vocabulary().takes_label(find_mnemonic(names.vocabulary(), names.text((dot - 1)->name()))) &&
      dot[2].ends_statement())
    return {dot->location, "a label cannot start with a dot",
            "every label is local to its function without one"};
  return {dot->location, fmt::format("suffix .{} cannot stand here", names.text(dot[1].name())),
          std::string(names.vocabulary().describe_suffixes())};
}

Problem explain_name_in_constant(const Token& name, const Names& names) {
  if (auto problem = explain_missing_macro(name, names)) return *problem;
  if (auto problem = explain_foreign_register(name, names);
      problem && names.register_named(name.name()) == Register::None) {
    return *problem;
  }
  const std::string_view text = names.text(name.name());
  if (names.register_named(name.name()) != Register::None) {
    return {name.location, fmt::format("register {} cannot be part of a constant", text),
            "an address is written offset(base)(index*scale)"};
  }
  return {name.location, fmt::format("{} is not defined", names.as_typed(name.name())),
          suggest_register_or_macro(
              text, names, "a constant holds only numbers and macros; those for Go's types are in go_asm.h")};
}

Problem explain_bare_pseudo_register(const Token& name, const Names& names) {
  const std::string_view text = names.text(name.name());
  if (name.is(NameId::PC))
    return {name.location, "PC can only be the base of a branch target, as in JMP 2(PC)"};
  return {name.location, fmt::format("{} is a pseudo-register, and needs a name before it", text),
          name.is(NameId::SB) ? "write ·name(SB)" : fmt::format("write name+offset({})", text)};
}

Problem explain_name_without_anchor(const Token* name, const Cursor& cursor) {
  const Names& names = cursor.names;
  if (cursor.at->kind == TokenKind::Malformed) return explain_malformed(*cursor.at, cursor.sources);
  if (auto problem = explain_missing_macro(*name, names)) return *problem;
  if (auto problem = explain_typed_path(name, names)) return *problem;
  if (auto problem = explain_foreign_register(*name, names)) return *problem;
  const std::string typed = names.as_typed(name->name());
  if ((name - 1)->kind == TokenKind::Name && find_mnemonic(names.vocabulary(), typed) != Mnemonic::None) {
    return {name->location, fmt::format("{} is an instruction, not an operand", typed),
            fmt::format("a prefix is a statement of its own: write {}; {}", names.text((name - 1)->name()),
                        typed)};
  }
  if (!name->is_plain || name[1].is('<')) {
    return {cursor.at->location, fmt::format("symbol {} needs (SB) after it", typed),
            fmt::format("write {}{}(SB)", typed, name[1].is('<') ? "<>" : "")};
  }
  const std::string anchors =
      fmt::format("an argument is written {0}+0(FP), a local {0}-8(SP) and a symbol {0}(SB)", typed);
  const bool has_offset = name[1].is('+') || name[1].is('-');
  return {name->location, fmt::format("{} is not a register or a macro", typed),
          has_offset ? anchors : suggest_register_or_macro(typed, names, anchors)};
}

Problem explain_name_before_register(const Token& name, const Cursor& cursor) {
  const Names& names = cursor.names;
  if (cursor.at->kind == TokenKind::Name) {
    const std::string upper = to_upper(names.text(cursor.at->name()));
    if (upper == "SB" || upper == "FP" || upper == "SP") {
      return {cursor.at->location, "pseudo-registers are written in capitals",
              fmt::format("write ({})", upper)};
    }
  }
  if (auto problem = explain_missing_macro(name, names)) return *problem;
  const std::string typed = names.as_typed(name.name());
  NearestName nearest(typed);
  offer_macros(nearest, names);
  return {
      name.location, fmt::format("{} is not a macro, so (SB), (FP) or (SP) must follow it", typed),
      did_you_mean(nearest,
                   "an offset from a register is a constant; those of Go's struct fields are in go_asm.h")};
}

void fail_on_statement_start(const Cursor& cursor) {
  std::string fix;
  if (cursor.at->is('.'))
    fix = "Go's assembly has TEXT, DATA, GLOBL and BYTE in place of GNU's directives, and no dots in labels";
  if (cursor.at->kind == TokenKind::Integer) fix = "a label starts with a letter";
  cursor.fail_expecting("an instruction or a label", fix);
}

void fail_after_operand(const Cursor& cursor) {
  const Token& token = *cursor.at;
  if (token.kind == TokenKind::Name && (&token - 1)->kind == TokenKind::Integer &&
      is_joined_to(*(&token - 1), token, cursor.sources))
    throw explain_malformed({std::to_underlying(LexicalFault::Number), (&token - 1)->location},
                            cursor.sources);
  const bool starts_operand = token.kind == TokenKind::Name || token.kind == TokenKind::Integer ||
                              token.is('$') ||
                              (token.is('(') && cursor.register_at(&token - 1) != Register::None);
  if (starts_operand) fail(token.location, "a comma is missing before this operand");
  cursor.fail_expecting(
      "',' or the end of the statement",
      token.is('{') ? "a mask is an operand before the last one, and {z} is a suffix .Z of the instruction"
                    : "");
}

void fail_expecting_register(const Cursor& cursor) {
  const Token* token = cursor.at;
  if (token->is('%') && token[1].kind == TokenKind::Name) {
    if (auto problem = explain_foreign_register(token[1], cursor.names, "%")) throw std::move(*problem);
  }
  if (token->kind != TokenKind::Name) cursor.fail_expecting("a register");
  if (token->name() <= NameId::PC) throw explain_bare_pseudo_register(*token, cursor.names);
  if (auto problem = explain_foreign_register(*token, cursor.names)) throw std::move(*problem);
  const std::string_view name = cursor.names.text(token->name());
  fail(token->location, fmt::format("there is no register {}", as_typed(name)),
       suggest_register_or_macro(name, cursor.names, ""));
}

void check_start_of_offset(const Cursor& cursor) {
  const Token* token = cursor.at;
  if (token->is('%')) fail_expecting_register(cursor);
  if (token->is('(') && token[1].is('%'))
    fail_expecting_register({cursor.sources, cursor.names, cursor.diagnostics, token + 1});
  if (token->kind == TokenKind::String || starts_float(token))
    fail(token->location, "a constant needs a $ before it");
  if (token->is('-') || token->is('+') || token->is('~') || token->is('(') ||
      token->kind == TokenKind::Character)
    return;
  if (token->is('.')) {
    if (auto problem = explain_typed_path(token, cursor.names)) throw std::move(*problem);
  }
  cursor.fail_expecting("an operand");
}

}  // namespace nine
