#include "assemble/function_tables.h"

#include <algorithm>

#include "goobj/conventions.h"
#include "goobj/dwarf.h"
#include "goobj/function_info.h"
#include "goobj/pc_table.h"

namespace nine {

void FunctionTables::add(goobj::SymbolId id, const Place& text, const Code& code) {
  const Code::Facts& facts = code.facts;
  define_symbol(object_[id], code);
  goobj::Function function{
      .symbol = id,
      .argument_size = facts.argument_size,
      .frame_size = facts.frame_size,
      .start_line = files_.origin(text.origin).recorded_line(text.line),
      .id = goobj::function_id(object_[id].name, (facts.flags & (flag::kWrapper | flag::kAbiWrapper)) != 0),
      .is_top_frame = (facts.flags & flag::kTopFrame) != 0,
      .writes_sp = facts.writes_sp,
      .unwind_info = facts.unwind_info,
      .funcdata = object_.storage.symbols.copy(code.funcdata),
  };

  tables_.clear();
  tables_.push_back(write_table(code, 0, code.stack_depths));
  add_line_tables(function, code);
  tables_.push_back(write_table(code, -1, {}));  // Nothing is inlined.
  add_pcdata_tables(code);
  function.pc_tables = object_.storage.tables.copy(tables_);

  function.info = goobj::encode_function_info(object_, function, scratch_);
  const goobj::Declaration declaration{files_.file_of(text.origin), function.start_line,
                                       (facts.flags & flag::kWrapper) != 0};
  function.debug_info = goobj::describe_function(object_, id, declaration, is_dwarf5_, scratch_);
  object_.functions.push_back(function);
}

void FunctionTables::define_symbol(goobj::Symbol& symbol, const Code& code) const {
  const auto has = [&](int64_t bit) { return (code.facts.flags & bit) != 0; };
  symbol.data = object_.storage.bytes.copy(code.bytes);
  symbol.relocations = object_.storage.relocations.copy(code.relocations);
  symbol.function = static_cast<uint32_t>(object_.functions.size());
  symbol.size = static_cast<uint32_t>(code.bytes.size());
  symbol.alignment = code.facts.alignment;
  symbol.is_duplicate_ok = has(flag::kDupOk);
  symbol.is_no_split = has(flag::kNoSplit);
  symbol.is_leaf = has(flag::kLeaf);
  symbol.is_reflect_method = has(flag::kReflectMethod);
  symbol.is_abi_wrapper = has(flag::kAbiWrapper);
  symbol.is_package_init = has(flag::kPackageInit);
}

// The tables of files and lines, and DWARF's, in the one loop that visits every step.
void FunctionTables::add_line_tables(goobj::Function& function, const Code& code) {
  scratch_.clear();
  changes_.clear();
  goobj::PcTableWriter lines(scratch_, unit_shift_, -1);
  goobj::LineProgram program(line_program_);
  const uint32_t count = code.next_step();
  for (const Change& stretch : code.origins) {
    const uint32_t end = &stretch != &code.origins.back() ? (&stretch)[1].step : count;
    const uint32_t file = files_.file_of(static_cast<uint32_t>(stretch.value));
    const Origin& origin = files_.origin(static_cast<uint32_t>(stretch.value));
    bool has_entered = false;
    for (uint32_t index = stretch.step; index < end; ++index) {
      const Step step = code.steps[index];
      const int32_t line = origin.recorded_line(step.line);
      if (step.is_silent == 0) {
        lines.set(step.pc, line);
        if (!std::exchange(has_entered, true)) changes_.push_back({index, static_cast<int32_t>(file)});
      }
      if (index + 1 == count || code.steps[index + 1].pc != step.pc)
        program.add(step.pc, file, line, index == code.facts.prologue_end);
    }
  }
  lines.finish(static_cast<uint32_t>(code.bytes.size()));
  const ByteView line_table = object_.storage.bytes.copy(scratch_);
  tables_.push_back(write_table(code, -1, changes_));
  tables_.push_back(line_table);
  function.debug_lines = program.finish(object_, function.symbol);

  used_files_.clear();
  for (const Change& change : changes_) used_files_.push_back(static_cast<uint32_t>(change.value));
  std::ranges::sort(used_files_);
  function.files =
      object_.storage.files.copy({used_files_.begin(), std::ranges::unique(used_files_).begin()});
}

// Every table starts at -1. One that never leaves it is empty, or left out if no later one is needed.
void FunctionTables::add_pcdata_tables(const Code& code) {
  for (const PcData& entry : code.pcdata) {
    const size_t position = goobj::Function::kFixedTables + entry.table;
    if (entry.change.value == -1 || (position < tables_.size() && !tables_[position].empty())) continue;
    changes_.clear();
    for (const PcData& other : code.pcdata) {
      if (other.table == entry.table) changes_.push_back(other.change);
    }
    tables_.resize(std::max(tables_.size(), position + 1));
    tables_[position] = write_table(code, -1, changes_);
  }
}

ByteView FunctionTables::write_table(const Code& code, int32_t initial, std::span<const Change> changes) {
  scratch_.clear();
  goobj::PcTableWriter table(scratch_, unit_shift_, initial);
  for (const Change& change : changes) {
    if (change.step < code.next_step()) table.set(code.steps[change.step].pc, change.value);
  }
  table.finish(static_cast<uint32_t>(code.bytes.size()));
  return object_.storage.bytes.copy(scratch_);
}

}  // namespace nine
