// What -debug, -v and -d=pctab print. Unlike -S these are for people, and are not Go's to the letter.
#pragma once

#include <string>

#include "assemble/file_table.h"
#include "assemble/options.h"
#include "goobj/object.h"
#include "syntax/names.h"
#include "syntax/statement.h"
#include "target/target.h"

namespace nine {

class DebugOutput {
 public:
  DebugOutput(const DebugOptions& options, const Names& names, const FileTable& files,
              const goobj::Object& object, const Target& target)
      : options_(options),
        names_(names),
        files_(files),
        object_(object),
        unit_shift_(target.instruction_shift) {}

  void add_statement(const Statement& statement);
  void add_function(const goobj::Function& function);

  const std::string& text() const { return text_; }

 private:
  void print_table(ByteView table);

  const DebugOptions& options_;
  const Names& names_;
  const FileTable& files_;
  const goobj::Object& object_;
  int unit_shift_;
  size_t statement_count_ = 0;
  std::string text_;
};

}  // namespace nine
