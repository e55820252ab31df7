// What a target makes of a function.
//
// Every statement that is finally emitted, be it the user's or added by the target, is a step.
// The tables that the runtime needs are told in steps, because offsets are known only once the
// branches have their sizes.
#pragma once

#include <cstdint>
#include <vector>

#include "goobj/object.h"
#include "support/arena.h"
#include "support/buffer.h"
#include "support/bytes.h"
#include "syntax/statement.h"

namespace nine {

struct Step {
  uint32_t pc;
  uint32_t line : 31;
  bool is_silent : 1;  // TEXT and NOP leave the runtime's line table as it is.
};

// Most instructions mean the same bytes wherever they stand. Those are encoded as they are read,
// and a function keeps a dozen bytes for each in place of a hundred.
struct Settled {
  Bytes bytes;
  Buffer<Step> steps;
};

// A settled step that has no bytes yet, since they depend on where its label is.
struct SettledBranch {
  BranchTarget self;
  BranchTarget target;
  NameId label;
  Location location;
  Mnemonic mnemonic;
};

// A table has this value from this step on.
struct Change {
  uint32_t step;
  int32_t value;
};

struct PcData {
  uint32_t table;
  Change change;
};

// The statement of each step, kept only for listings.
struct Trace {
  std::vector<Statement> statements;
  Arena<Operand> operands;
};

struct Code {
  static constexpr uint32_t kNoStep = UINT32_MAX;

  Bytes bytes;
  Buffer<Step> steps;
  Buffer<goobj::Relocation> relocations;
  // The step that each Branch operand means. The first are those of the function's statements.
  Buffer<uint32_t> marks;
  Buffer<Change> origins;
  Buffer<Change> stack_depths;
  Buffer<PcData> pcdata;
  Buffer<goobj::SymbolId> funcdata;  // By number.
  Trace* trace = nullptr;

  struct Facts {
    int64_t flags = 0;  // Those of TEXT, with what the target has found out.
    int32_t frame_size = 0;
    int32_t argument_size = 0;
    uint32_t prologue_end = kNoStep;
    uint16_t alignment = 0;
    bool writes_sp = false;
    goobj::SymbolId unwind_info = goobj::SymbolId::None;
  } facts;

  void reset(size_t statement_count);

  uint32_t next_step() const { return static_cast<uint32_t>(steps.size()); }

  // Starts a step at the end of `bytes`.
  void begin_step(const Statement& statement) {
    const bool is_silent = statement.mnemonic == Mnemonic::Text || statement.mnemonic == Mnemonic::Nop;
    set_origin(statement.place.origin);
    steps.push_back({static_cast<uint32_t>(bytes.size()), statement.place.line & INT32_MAX, is_silent});
    if (trace != nullptr) [[unlikely]]
      keep(statement);
  }

  // Adds the next `count` settled instructions as steps.
  void add_settled(const Settled& settled, size_t count, uint32_t origin);

  uint32_t step_of(BranchTarget target) const { return marks[target.statement] + target.skipped; }

  // For a statement that the target adds after the last step.
  Place last_place(Location location) const {
    return {location, steps.back().line, static_cast<uint32_t>(origins.back().value)};
  }

  // A mark for the target's own branches, to be set later.
  uint32_t add_mark() {
    marks.push_back(0);
    return static_cast<uint32_t>(marks.size() - 1);
  }

  // The step of a PCDATA statement. Its value holds from the next one.
  void add_pcdata(const Place& place, int64_t table, int64_t value);

  // The step of a FUNCDATA statement.
  void add_funcdata(const Statement& statement, goobj::SymbolId symbol);

  // The padding that a PCALIGN or PCALIGNMAX asks for, and what that does to `facts`.
  struct Alignment {
    uint16_t boundary;
    uint16_t most_padding;

    uint32_t padding_at(uint32_t pc) const {
      const uint32_t padding = -pc & (boundary - 1U);
      return padding <= most_padding ? padding : 0;
    }
  };
  Alignment require_alignment(const Statement& statement);

 private:
  void set_origin(uint32_t origin) {
    if (origins.empty() || std::cmp_not_equal(origins.back().value, origin))
      origins.push_back({next_step(), static_cast<int32_t>(origin)});
  }
  void keep(const Statement& statement) const;

  size_t settled_added_ = 0;
};

}  // namespace nine
