// The contract between the assembler and an architecture.
//
// The assembler reads the source, keeps the symbols and the data, resolves labels and writes the
// object. A target supplies its words, and turns one function's statements into Code.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "release/platform.h"
#include "source/diagnostics.h"
#include "syntax/names.h"
#include "syntax/statement.h"
#include "syntax/vocabulary.h"
#include "target/code.h"
#include "target/symbols.h"

namespace nine {

// The flags that change the code.
struct CodeOptions {
  bool is_shared = false;  // -shared or -dynlink: the code may be loaded anywhere.
  bool links_dynamically = false;
  bool uses_retpolines = false;
  std::string stack_check_hook;  // -d=maymorestack: a function to call before every stack check.
};

struct TargetContext {
  const Platform& platform;
  const CodeOptions& options;
  Names& names;
  Symbols& symbols;
  Diagnostics& diagnostics;
};

struct Function {
  // TEXT comes first. Labels are resolved, and PCDATA and FUNCDATA are valid. A target may change
  // the operands in place.
  std::span<Statement> statements;
  // For each statement and for the end, how many of the source come before it.
  std::span<const uint32_t> ordinals;
  const Settled& settled;
  std::span<SettledBranch> settled_branches;  // In order.
  // FUNCDATA that the source leaves out, which goes right after the prologue.
  std::span<Statement> implied;
  // Some statement was wrong and is now a NOP, so faults of the whole function may be its echo.
  bool has_errors;

  const Statement& text() const { return statements[0]; }
  size_t run_length(size_t settled_statement) const {
    return ordinals[settled_statement + 1] - ordinals[settled_statement];
  }
};

// One for each run of the assembler, so that it can keep its buffers between functions.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // Appends a statement's bytes, if they do not depend on the rest of its function and need no
  // relocation. Otherwise it gives false, and `assemble` gets the statement. May throw a Problem.
  // A branch other than JMP whose one operand is a bare label may be settled too, with no bytes.
  virtual bool settle(const Statement& statement, Bytes& out) = 0;

  // Fills `code`, which has been reset. Reports the faults of statements and goes on; may throw
  // a Problem of the whole function. After any error the code is not used.
  virtual void assemble(const Function& function, Code& code) = 0;
};

struct Target {
  std::string_view name;  // As GOARCH has it.
  const Vocabulary& vocabulary;
  int instruction_shift;  // Every instruction's size is a multiple of 1 << this.
  std::unique_ptr<Backend> (*make_backend)(const TargetContext& context);
  // A few lines that use what has changed between releases, to hold against an installed Go.
  std::string_view sample;
};

}  // namespace nine
