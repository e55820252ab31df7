#include "assemble/assembler.h"

#include <array>

#include "goobj/conventions.h"
#include "goobj/writer.h"
#include "syntax/preprocessor.h"
#include "target/statement_guard.h"

namespace nine {

Assembler::Assembler(const Platform& platform, const Target& target, const AssemblerOptions& options,
                     Sources& sources, Diagnostics& diagnostics)
    : platform_(platform),
      options_(options),
      sources_(sources),
      diagnostics_(diagnostics),
      names_(target.vocabulary, goobj::symbol_prefix(options.package)),
      object_{options.package, options.code.is_shared, options.is_standard_library,
              options.links_to_shared_libraries},
      symbols_(names_, object_),
      context_{platform, options.code, names_, symbols_, diagnostics},
      files_(origins_, options.paths, symbols_, object_),
      definitions_(context_, object_),
      parser_(sources, names_, diagnostics, platform.release->allows_abi_selectors(options.package)),
      backend_(target.make_backend(context_)),
      reader_(context_, definitions_, options.debug.listing > 0 ? nullptr : backend_.get()),
      tables_(platform, target, files_, object_),
      listing_(options.debug.listing, *platform.release, names_, files_, object_),
      debug_(options.debug, names_, files_, object_, target) {
  if (options.debug.listing > 0) code_.trace = &trace_;
}

void Assembler::add_file(const std::string& path) {
  Preprocessor preprocessor(path, options_.preprocessor_for(platform_), sources_, names_, origins_);
  StatementGuard guard(diagnostics_);
  has_seen_text_ = false;
  for (std::span<const Token> tokens; !(tokens = preprocessor.next_statement()).empty();) {
    const Place& place = preprocessor.place();
    if (!guard.run(place, [&] { add_statement(parser_.parse(tokens, place, reader_.operand_room())); }))
        [[unlikely]] {
      recover(tokens, place);
    }
  }
  finish_function();
  reader_.finish_file();
  definitions_.finish_file();
}

void Assembler::add_statement(const Statement& statement) {
  if (statement.mnemonic > Mnemonic::Globl) [[likely]] {
    add_instruction(statement);
  } else if (statement.mnemonic == Mnemonic::Data) {
    definitions_.add_data(statement, parser_.string());
  } else if (statement.mnemonic == Mnemonic::Label) {
    reader_.add_label(statement);
  } else if (statement.mnemonic == Mnemonic::Text) {
    start_function(statement);
  } else {
    files_.use(statement.place.origin);
    definitions_.declare_variable(statement);
  }
}

void Assembler::add_instruction(const Statement& statement) {
  files_.use(statement.place.origin);
  if (options_.debug.statements) [[unlikely]]
    debug_.add_statement(statement);
  if (reader_.is_open()) [[likely]] {
    reader_.add(statement);
  } else if (!has_seen_text_ && statement.mnemonic != Mnemonic::End) {
    has_seen_text_ = true;  // Once is enough.
    diagnostics_.miscompilation({statement.place.location,
                                 "this instruction is in no function, so Go's assembler drops it",
                                 "start one with TEXT ·name(SB), $0"});
  }
}

void Assembler::start_function(const Statement& text) {
  finish_function();
  has_seen_text_ = true;
  files_.use(text.place.origin);
  if (options_.debug.statements) debug_.add_statement(text);
  reader_.open(text);
  function_ = definitions_.declare_function(reader_.text());
}

// After a wrong TEXT the body is still checked, in a function without a name.
void Assembler::recover(std::span<const Token> tokens, const Place& place) {
  if (tokens[0].kind == TokenKind::Name && names_.mnemonic_named(tokens[0].name()) == Mnemonic::Text &&
      (!reader_.is_open() || reader_.text().place.location != place.location)) {
    finish_function();
    has_seen_text_ = true;
    std::array operands = {Operand::symbol(NameId::None), Operand::integer(0), Operand::integer(0),
                           Operand::integer(0)};
    reader_.open(Statement{place}.with(Mnemonic::Text, operands));
  }
  reader_.add_failed(place);
}

void Assembler::finish_function() {
  if (!reader_.is_open()) return;
  const Function function = reader_.close();
  const Place& place = function.text().place;
  code_.reset(function.statements.size());
  trace_.statements.clear();
  trace_.operands.reset();
  StatementGuard(diagnostics_).run(place, [&] { backend_->assemble(function, code_); });
  definitions_.count_bytes(code_.bytes.size(), place.location);
  if (diagnostics_.failed()) return;
  tables_.add(function_, place, code_);
  debug_.add_function(object_.functions.back());
  if (code_.trace != nullptr) listing_.add_function(code_);
}

void Assembler::write_object(Output& output) {
  symbols_.list_constants();
  numbering_ = std::make_unique<goobj::Numbering>(object_, *platform_.release);
  goobj::write_object(object_, *numbering_, platform_, output);
}

void Assembler::write_listings(Output& output) const {
  output.append(debug_.text());
  if (code_.trace != nullptr) listing_.write(*numbering_, output);
}

}  // namespace nine
