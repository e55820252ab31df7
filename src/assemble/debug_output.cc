#include "assemble/debug_output.h"

#include <fmt/format.h>

#include <array>

#include "syntax/printer.h"

namespace nine {
namespace {

// In the order of goobj::Function::pc_tables.
constexpr auto kTableNames =
    std::to_array<std::string_view>({"pctospadj", "pctofile", "pctoline", "pctoinline", "pctopcdata"});

}  // namespace

void DebugOutput::add_statement(const Statement& statement) {
  const Origin& origin = files_.origin(statement.place.origin);
  text_ += fmt::format("{} {:05} ({}:{})\t", statement.place.line, ++statement_count_, origin.name,
                       origin.recorded_line(statement.place.line));
  print_statement(text_, statement, names_);
  text_ += '\n';
}

void DebugOutput::add_function(const goobj::Function& function) {
  const std::string_view name = object_[function.symbol].name;
  if (options_.notes && function.writes_sp) text_ += fmt::format("auto-SPWRITE: {}\n", name);
  for (size_t i = 0; !options_.pc_table.empty() && i < function.pc_tables.size(); ++i) {
    if (kTableNames[std::min(i, kTableNames.size() - 1)] != options_.pc_table ||
        function.pc_tables[i].empty())
      continue;
    text_ += fmt::format("funcpctab {} [valfunc={}]\n", name, options_.pc_table);
    print_table(function.pc_tables[i]);
  }
}

// Each offset at which the value changes, and the value.
void DebugOutput::print_table(ByteView table) {
  uint64_t pc = 0;
  int32_t value = -1;
  while (table.size() > 1) {
    const auto change = static_cast<uint32_t>(take_uleb128(table));
    value = static_cast<int32_t>(static_cast<uint32_t>(value) + ((change >> 1) ^ -(change & 1)));
    text_ += fmt::format("{:6x} {:6}\n", pc, value);
    pc += take_uleb128(table) << unit_shift_;
  }
  text_ += fmt::format("{:6x} done\n", pc);
}

}  // namespace nine
