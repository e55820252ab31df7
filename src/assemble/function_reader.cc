#include "assemble/function_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "goobj/conventions.h"
#include "target/statement_guard.h"

namespace nine {

void FunctionReader::open(const Statement& text) {
  std::array<Operand, Statement::kMaxOperands> kept;
  std::ranges::copy(text.operands(), kept.begin());
  operands_.reset();
  statements_.clear();
  ordinals_.clear();
  count_ = 0;
  settled_.bytes.clear();
  settled_.steps.clear();
  settled_branches_.clear();
  branches_.clear();
  implied_.clear();
  labels_.start_function();
  has_errors_ = has_argument_map_ = has_argument_info_ = false;
  kept[1].value &= INT32_MAX;  // The higher flags are the assembler's own.
  append(text.with(Mnemonic::Text, operands_.copy(std::span(kept).first(text.count))));
}

void FunctionReader::add_failed(const Place& place) {
  has_errors_ = true;
  if (is_open()) StatementGuard(context_.diagnostics).run(place, [&] { append({place, Mnemonic::Nop}); });
}

void FunctionReader::keep(const Statement& statement) {
  if (statement.mnemonic <= Mnemonic::PcData) check_table_entry(statement);
  if (statement.count > 0 && statement.last().kind >= OperandKind::Label)
    branches_.push_back(static_cast<uint32_t>(statements_.size()));
  operands_.commit(statement.count);
  append(statement);
}

void FunctionReader::add_settled_branch(const Statement& branch) {
  const BranchTarget self{static_cast<uint32_t>(statements_.size() - 1), count_ - ordinals_.back()};
  settled_branches_.push_back({self, self, branch[0].name, branch[0].location, branch.mnemonic});
}

void FunctionReader::finish_counting() {
  if (count_ > limits::kFunctionStatements) {
    fail_fatally(statements_.back().place.location,
                 fmt::format("this function has more than {} statements", limits::kFunctionStatements));
  }
  labels_.attach_pending({static_cast<uint32_t>(statements_.size() - 1), count_ - 1 - ordinals_.back()});
}

void FunctionReader::check_table_entry(const Statement& statement) {
  const bool is_funcdata = statement.mnemonic == Mnemonic::FuncData;
  const bool is_well_formed =
      statement.count == 2 && statement[0].kind == OperandKind::Integer &&
      (is_funcdata ? statement[1].is_symbol() && !statement[1].has_registers() && statement[1].value == 0
                   : statement[1].kind == OperandKind::Integer);
  if (!is_well_formed)
    fail(statement.place.location,
         is_funcdata ? "expected FUNCDATA $table, symbol(SB)" : "expected PCDATA $table, $value");
  if (statement[0].value < 0 || std::cmp_greater(statement[0].value, limits::kTableIndex)) {
    fail(statement[0].location, fmt::format("a table's number must be from 0 to {}", limits::kTableIndex));
  }
  if (!is_funcdata) {
    if (!fits_signed(statement[1].value, 32))
      fail(statement[1].location, "the value of PCDATA must fit in 32 signed bits");
    return;
  }
  has_argument_map_ |= statement[0].value == goobj::kArgumentPointerMap;
  has_argument_info_ |= statement[0].value == goobj::kArgumentInfo;
  name_pointer_map(statement);
}

// GO_ARGS and NO_LOCAL_POINTERS use two names that stand for other symbols.
void FunctionReader::name_pointer_map(const Statement& funcdata) {
  const std::string_view name = context_.names.text(funcdata[1].name);
  const bool is_for_arguments = name == "go_args_stackmap";
  if (!is_for_arguments && name != "no_pointers_stackmap") return;
  if (const int64_t table = is_for_arguments ? goobj::kArgumentPointerMap : goobj::kLocalPointerMap;
      funcdata[0].value != table) {
    fail(funcdata[0].location, fmt::format("{} belongs in FUNCDATA ${}", name, table));
  }
  funcdata[1] = is_for_arguments ? symbol_after_function(".args_stackmap")
                                 : Operand::symbol(definitions_.empty_pointer_map());
}

// The compiler defines these from the function's Go declaration.
Operand FunctionReader::symbol_after_function(std::string_view ending) {
  const Operand& function = statements_[0][0];
  Operand symbol =
      Operand::symbol(context_.names.intern(name_.assign(context_.names.text(function.name)).append(ending)));
  if (function.linkage == Linkage::Static) symbol.linkage = Linkage::Companion;
  return symbol;
}

// The runtime needs to know the arguments of each function that Go code of this package can declare.
void FunctionReader::imply_argument_tables() {
  const Statement& text = statements_[0];
  const std::string_view name = context_.names.text(text[0].name);
  const std::string& package = context_.names.package_prefix();
  const bool is_own = name.starts_with(package) && name.substr(package.size()).starts_with('.');
  // The system's loader calls addmoduledata, and the linker copies it without tables.
  if (!is_own || text[0].linkage == Linkage::Internal || name == "runtime.addmoduledata") return;
  const auto imply = [&](int64_t table, std::string_view ending) {
    auto& operands = implied_operands_[implied_.size()];
    operands = {Operand::integer(table), symbol_after_function(ending)};
    implied_.push_back(text.with(Mnemonic::FuncData, operands));
  };
  if (!has_argument_info_) imply(goobj::kArgumentInfo, ".arginfo0");
  if (!has_argument_map_) imply(goobj::kArgumentPointerMap, ".args_stackmap");
}

Function FunctionReader::close() {
  ordinals_.push_back(count_);
  StatementGuard guard(context_.diagnostics);
  const auto resolve = [&](size_t index) {
    Statement& statement = statements_[index];
    if (!guard.run(statement.place, [&] { labels_.resolve(statements_, ordinals_, index); }))
      statement = statement.with(Mnemonic::Nop);
  };
  if (labels_.hides_register()) {
    for (size_t index = 1; index < statements_.size(); ++index) {
      if (statements_[index].count > 0) resolve(index);
    }
  } else {
    for (const uint32_t index : branches_) resolve(index);
  }
  for (SettledBranch& branch : settled_branches_)
    guard.run({branch.location}, [&] { labels_.resolve(statements_, branch); });
  imply_argument_tables();
  const Function function{statements_,       ordinals_, settled_,
                          settled_branches_, implied_,  has_errors_ || guard.has_failed()};
  statements_.clear();
  return function;
}

}  // namespace nine
