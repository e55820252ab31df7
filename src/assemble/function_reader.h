// Collects the statements of one function, checks what needs no target, and resolves its labels.
#pragma once

#include <array>
#include <vector>

#include "assemble/definitions.h"
#include "assemble/labels.h"
#include "source/limits.h"
#include "support/arena.h"
#include "support/buffer.h"
#include "syntax/statement.h"
#include "target/target.h"

namespace nine {

class FunctionReader {
 public:
  FunctionReader(const TargetContext& context, Definitions& definitions)
      : context_(context), definitions_(definitions), labels_(context.names, context.diagnostics) {}

  // Where the next statement's operands go. They are kept only if it is added.
  Operand* operand_room() { return operands_.room(Statement::kMaxOperands); }

  bool is_open() const { return !statements_.empty(); }

  const Statement& text() const { return statements_[0]; }

  // Starts a function. The last one's statements die here.
  void open(const Statement& text);

  void add_label(const Statement& label) { labels_.add_pending(label[0]); }

  void add(const Statement& statement) {
    if (statement.mnemonic <= Mnemonic::PcData) [[unlikely]]
      check_table_entry(statement);
    if (statement.count > 0 && statement.last().kind >= OperandKind::Label)
      branches_.push_back(static_cast<uint32_t>(statements_.size()));
    operands_.commit(statement.count);
    append(statement);
  }

  // Stands in for a wrong statement, so that labels and n(PC) still mean what they did.
  void add_failed(const Place& place);

  // The function, valid until the next is opened.
  Function close();

  void finish_file() { labels_.drop_pending(); }

 private:
  void append(const Statement& statement) {
    statements_.push_back(statement);
    if (labels_.has_pending() || statements_.size() > limits::kFunctionStatements) [[unlikely]]
      finish_append();
  }
  void finish_append();
  void check_table_entry(const Statement& statement);
  void name_pointer_map(const Statement& funcdata);
  Operand symbol_after_function(std::string_view ending);
  void imply_argument_tables();

  TargetContext context_;
  Definitions& definitions_;
  Labels labels_;
  Buffer<Statement> statements_;
  Buffer<uint32_t> branches_;
  Arena<Operand> operands_;
  std::vector<Statement> implied_;
  std::array<std::array<Operand, 2>, 2>
      implied_operands_;  // The arena's free room holds the next TEXT by then.
  bool has_errors_ = false;
  bool has_argument_map_ = false;
  bool has_argument_info_ = false;
};

}  // namespace nine
