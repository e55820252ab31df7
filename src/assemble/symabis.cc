#include "assemble/symabis.h"

#include "goobj/conventions.h"
#include "syntax/preprocessor.h"

namespace nine {
namespace {

class Lister {
 public:
  Lister(Names& names, bool allows_abi_selectors)
      : names_(names), allows_abi_selectors_(allows_abi_selectors) {}

  void add_statement(std::span<const Token> tokens) {
    if (tokens[0].kind != TokenKind::Name) return;
    const Token* first_operand = &tokens[1];
    while (first_operand->is('.') && !first_operand[1].ends_statement()) first_operand += 2;
    const std::string_view word = names_.text(tokens[0].name());

    const Token* operand = first_operand;
    int nesting = 0;
    for (const Token* token = operand; token != tokens.data() + tokens.size(); ++token) {
      nesting += (token->is('(') || token->is('[') ? 1 : 0) - (token->is(')') || token->is(']') ? 1 : 0);
      if (!token->ends_statement() && (nesting != 0 || (!token->is(',') && !token->is(':')))) continue;
      const bool is_first = operand == first_operand;
      if (word == "TEXT" ? is_first : !is_first || (word != "DATA" && word != "FUNCDATA"))
        add_operand({operand, token}, word == "TEXT" ? "def " : "ref ");
      operand = token + 1;
    }
  }

  Bytes take() { return std::move(out_); }

 private:
  // symbol = [ "$" | "*" ] name [ "<" abi ">" ] [ "+" integer ] "(" "SB" ")"
  void add_operand(std::span<const Token> tokens, std::string_view verb) {
    const size_t size = tokens.size();
    if (size < 4 || !tokens[size - 2].is(NameId::SB) || !tokens[size - 3].is('(') ||
        !tokens[size - 1].is(')'))
      return;
    const Token* token = tokens.data();
    if (token->is('$') || token->is('*')) ++token;
    if (token->kind != TokenKind::Name || token->name() <= NameId::PC ||
        names_.register_named(token->name()) != Register::None)
      return;
    const NameId name = token++->name();
    bool is_internal = false;
    if (token->is('<') && token[1].kind == TokenKind::Name && token[2].is('>')) {
      is_internal = allows_abi_selectors_ && names_.text(token[1].name()) == "ABIInternal";
      token += 3;
    }
    if (token->is('+') && token[1].kind == TokenKind::Integer) token += 2;
    if (token != &tokens[size - 3]) return;
    for (const std::string_view part :
         {verb, names_.text(name), std::string_view(is_internal ? " ABIInternal\n" : " ABI0\n")})
      out_.append(bytes_of(part));
  }

  Names& names_;
  bool allows_abi_selectors_;
  Bytes out_;
};

}  // namespace

Bytes list_symbol_abis(std::span<const std::string> paths, const Platform& platform, const Target& target,
                       const AssemblerOptions& options, Sources& sources) {
  Names names(target.vocabulary, goobj::symbol_prefix(options.package));
  Origins origins;
  Lister lister(names, platform.release->allows_abi_selectors(options.package));
  Preprocessor::Options filtered = options.preprocessor_for(platform);
  filtered.wants_only_symbols = true;
  for (const std::string& path : paths) {
    Preprocessor preprocessor(path, filtered, sources, names, origins);
    for (std::span<const Token> tokens; !(tokens = preprocessor.next_statement()).empty();)
      lister.add_statement(tokens);
  }
  return lister.take();
}

}  // namespace nine
