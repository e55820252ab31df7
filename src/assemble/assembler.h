// Source files to one object. A function is assembled as soon as it ends, so that a file of any
// length needs only the memory of its object and its longest function.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "assemble/debug_output.h"
#include "assemble/definitions.h"
#include "assemble/file_table.h"
#include "assemble/function_reader.h"
#include "assemble/function_tables.h"
#include "assemble/listing.h"
#include "assemble/options.h"
#include "goobj/numbering.h"
#include "goobj/object.h"
#include "source/diagnostics.h"
#include "source/sources.h"
#include "support/output.h"
#include "syntax/parser.h"
#include "target/target.h"

namespace nine {

class Assembler {
 public:
  Assembler(const Platform& platform, const Target& target, const AssemblerOptions& options, Sources& sources,
            Diagnostics& diagnostics);

  // Reports to the diagnostics. Throws FatalProblem and TooManyErrors.
  void add_file(const std::string& path);

  // For when all files have been added without errors.
  void write_object(Output& output);

  // After that, whatever the debug options ask for.
  void write_listings(Output& output) const;

 private:
  void add_statement(const Statement& statement);
  void add_instruction(const Statement& statement);
  void start_function(const Statement& text);
  void finish_function();
  void recover(std::span<const Token> tokens, const Place& place);

  const Platform& platform_;
  const AssemblerOptions& options_;
  Sources& sources_;
  Diagnostics& diagnostics_;

  Names names_;
  Origins origins_;
  goobj::Object object_;
  Symbols symbols_;
  TargetContext context_;
  FileTable files_;
  Definitions definitions_;
  Parser parser_;
  std::unique_ptr<Backend> backend_;
  FunctionReader reader_;
  FunctionTables tables_;
  Listing listing_;
  DebugOutput debug_;

  goobj::SymbolId function_ = goobj::SymbolId::None;
  std::unique_ptr<goobj::Numbering> numbering_;
  Code code_;
  Trace trace_;
  bool has_seen_text_ = false;
};

}  // namespace nine
