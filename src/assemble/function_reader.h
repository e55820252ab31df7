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
  // Without a backend nothing is settled, and the function keeps every statement.
  FunctionReader(const TargetContext& context, Definitions& definitions, Backend* backend)
      : context_(context),
        definitions_(definitions),
        backend_(backend),
        labels_(context.names, context.diagnostics) {}

  // Where the next statement's operands go. They are kept only if it is added.
  Operand* operand_room() { return operands_.room(Statement::kMaxOperands); }

  bool is_open() const { return !statements_.empty(); }

  const Statement& text() const { return statements_[0]; }

  // Starts a function. The last one's statements die here.
  void open(const Statement& text);

  void add_label(const Statement& label) { labels_.add_pending(label[0]); }

  void add(const Statement& statement) {
    const auto start = static_cast<uint32_t>(settled_.bytes.size());
    if (backend_ == nullptr || !backend_->settle(statement, settled_.bytes)) {
      keep(statement);
      return;
    }
    settled_.steps.push_back({start, statement.place.line & INT32_MAX, false});
    const Statement& last = statements_.back();
    if (last.mnemonic != Mnemonic::Settled || last.place.origin != statement.place.origin)
      start_statement({statement.place, Mnemonic::Settled});
    if (settled_.bytes.size() == start) add_settled_branch(statement);
    count_one();
  }

  // Stands in for a wrong statement, so that labels and n(PC) still mean what they did.
  void add_failed(const Place& place);

  // The function, valid until the next is opened.
  Function close();

  void finish_file() { labels_.drop_pending(); }

 private:
  void keep(const Statement& statement);
  void add_settled_branch(const Statement& branch);
  void append(const Statement& statement) {
    start_statement(statement);
    count_one();
  }
  void start_statement(const Statement& statement) {
    statements_.push_back(statement);
    ordinals_.push_back(count_);
  }
  void count_one() {
    if (++count_ > limits::kFunctionStatements || labels_.has_pending()) [[unlikely]]
      finish_counting();
  }
  void finish_counting();
  void check_table_entry(const Statement& statement);
  void name_pointer_map(const Statement& funcdata);
  Operand symbol_after_function(std::string_view ending);
  void imply_argument_tables();

  TargetContext context_;
  Definitions& definitions_;
  Backend* backend_;
  Labels labels_;
  Buffer<Statement> statements_;
  Buffer<uint32_t> ordinals_;
  uint32_t count_ = 0;
  Settled settled_;
  Buffer<SettledBranch> settled_branches_;
  Buffer<uint32_t> branches_;
  Arena<Operand> operands_;
  std::vector<Statement> implied_;
  // Not in the arena, whose free room holds the next TEXT by then.
  std::array<std::array<Operand, 2>, 2> implied_operands_;
  std::string name_;
  bool has_errors_ = false;
  bool has_argument_map_ = false;
  bool has_argument_info_ = false;
};

}  // namespace nine
