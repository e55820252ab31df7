#include "target/code.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "source/diagnostics.h"

namespace nine {

void Code::reset(size_t statement_count) {
  bytes.clear();
  steps.clear();
  relocations.clear();
  marks.clear();
  marks.extend(statement_count);
  origins.clear();
  stack_depths.clear();
  settled_added_ = 0;
  pcdata.clear();
  funcdata.clear();
  facts = {};
}

void Code::add_settled(const Settled& settled, size_t count, uint32_t origin) {
  set_origin(origin);
  const std::span<const Step> run = std::span(settled.steps).subspan(settled_added_, count);
  settled_added_ += count;
  const size_t end =
      settled_added_ < settled.steps.size() ? settled.steps[settled_added_].pc : settled.bytes.size();
  const uint32_t shift = static_cast<uint32_t>(bytes.size()) - run[0].pc;
  std::ranges::transform(run, steps.extend(count), [shift](Step step) {
    step.pc += shift;
    return step;
  });
  bytes.append({settled.bytes.data() + run[0].pc, end - run[0].pc});
}

void Code::add_pcdata(const Place& place, int64_t table, int64_t value) {
  std::array operands = {Operand::integer(table), Operand::integer(value)};
  begin_step(Statement{place}.with(Mnemonic::PcData, operands));
  pcdata.push_back({static_cast<uint32_t>(table), {next_step(), static_cast<int32_t>(value)}});
}

void Code::add_funcdata(const Statement& statement, goobj::SymbolId symbol) {
  const auto number = static_cast<size_t>(statement[0].value);
  funcdata.pad_to(number + 1);
  if (funcdata[number] != goobj::SymbolId::None) {
    fail(statement.place.location, fmt::format("this function already has FUNCDATA ${}", number));
  }
  funcdata[number] = symbol;
  begin_step(statement);
}

Code::Alignment Code::require_alignment(const Statement& statement) {
  constexpr int64_t kLeast = 8;
  constexpr int64_t kMost = 2048;
  const bool has_limit = statement.mnemonic == Mnemonic::PcAlignMax;
  if (statement.count == 0 || statement.count > (has_limit ? 2 : 1) ||
      statement[0].kind != OperandKind::Integer || statement.last().kind != OperandKind::Integer) {
    fail(statement.place.location,
         has_limit ? "expected PCALIGNMAX $boundary, $padding" : "expected PCALIGN $boundary");
  }
  const int64_t boundary = statement[0].value;
  if (boundary < kLeast || boundary > kMost || !std::has_single_bit(static_cast<uint64_t>(boundary))) {
    fail(statement[0].location,
         fmt::format("an alignment is a power of two from {} to {}, not {}", kLeast, kMost, boundary));
  }
  const int64_t limit = statement.count == 2 ? statement[1].value : 0;
  if (limit < 0 || limit >= boundary)
    fail(statement[1].location, fmt::format("the most padding must be from 0 to {}", boundary - 1));
  facts.alignment = std::max(facts.alignment, static_cast<uint16_t>(boundary));
  return {static_cast<uint16_t>(boundary), static_cast<uint16_t>(has_limit ? limit : boundary)};
}

void Code::keep(const Statement& statement) const {
  trace->statements.push_back(statement);
  trace->statements.back().first = trace->operands.copy(statement.operands()).data();
}

}  // namespace nine
