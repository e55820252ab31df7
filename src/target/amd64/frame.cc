#include "target/amd64/frame.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace nine::amd64 {
namespace {

// These need so little stack that a function which calls nothing else still counts as a leaf.
bool is_panic_routine(const Statement& call, const Names& names) {
  constexpr auto kRoutines =
      std::to_array<std::string_view>({"runtime.panicBounds", "runtime.panicExtend", "runtime.panicdivide",
                                       "runtime.panicshift", "runtime.panicwrap"});
  return call.count > 0 && std::ranges::count(kRoutines, names.text(call.last().name)) > 0;
}

}  // namespace

Frame plan_frame(const Function& function, const Names& names, Code::Facts& facts) {
  const Statement& text = function.text();
  facts.flags = text[1].value;
  bool has_body = !function.implied.empty();
  bool calls = false;
  bool calls_other_than_panics = false;
  for (const Statement& statement : function.statements.subspan(1)) {
    has_body |= statement.mnemonic != Mnemonic::End;
    if (statement.mnemonic != Mnemonic::Call) continue;
    calls = true;
    calls_other_than_panics = calls_other_than_panics || !is_panic_routine(statement, names);
  }
  if (!has_body) return {};

  Frame frame{.locals = static_cast<int32_t>(std::max<int64_t>(text[2].value, 0))};
  if (frame.locals % kWordSize != 0) {
    fail(text[2].location, fmt::format("a frame's size must be a multiple of {}", kWordSize),
         fmt::format("write ${}", (frame.locals + kWordSize - 1) / kWordSize * kWordSize));
  }
  frame.saves_bp = (facts.flags & flag::kNoFrame) == 0 && (frame.locals > 0 || calls);
  if (!frame.saves_bp) facts.flags |= flag::kNoFrame;
  if (!calls_other_than_panics && frame.size() + (calls ? kWordSize : 0) < kSmallFrame)
    facts.flags |= flag::kNoSplit;
  frame.checks_stack = (facts.flags & flag::kNoSplit) == 0;
  facts.frame_size = static_cast<int32_t>(text[2].value) + (frame.saves_bp ? kWordSize : 0);
  facts.argument_size = static_cast<int32_t>(text[3].value);
  return frame;
}

}  // namespace nine::amd64
