// Most instructions are encoded at once. The few whose size depends on where they end up leave
// a gap, and laying a function out means sizing and filling the gaps.
#pragma once

#include <array>
#include <cstdint>

#include "isa/amd64/form.h"
#include "source/diagnostics.h"
#include "support/buffer.h"
#include "target/code.h"

namespace nine::amd64 {

class Layout {
 public:
  void reset() { gaps_.clear(); }

  // The near form and the far one, which is the same for a branch that has only one.
  void add_branch(const Code& code, uint32_t step, const Operand& target, std::array<FormId, 2> forms);

  // The next two belong to the last step of the code.
  void add_padding(const Code& code, Code::Alignment alignment);

  // ADDB $1, AX has a shorter form for AL. Go finds it only if it goes over the function twice.
  void add_accumulator_form(const Code& code, FormId first, FormId later, int64_t immediate);

  // Gives the code its final bytes and offsets.
  void finish(Code& code, Diagnostics& diagnostics);

 private:
  enum class Kind : uint8_t { Branch, Padding, Accumulator, End };

  struct Gap {
    uint32_t step;
    uint32_t offset;      // In the code without gaps.
    uint32_t before = 0;  // The bytes of all earlier gaps.
    // Until `find_targets`, a branch has its BranchTarget in these two. Padding has its Alignment
    // in the first, and an accumulator form its immediate.
    uint32_t value = 0;       // The offset of the target.
    uint32_t target_gap = 0;  // The first gap that is not before the target.
    Location location = Location::None;
    std::array<uint8_t, 2> blanks{};
    Kind kind;
    bool uses_second = false;
    bool is_backward = false;
  };

  // The bytes of a form, with zeros for the immediate that ends it.
  struct Blank {
    uint64_t bytes;
    uint8_t size;
    uint8_t immediate_shift;
    bool is_short;
    bool has_32_bit_address;
  };

  uint8_t number_blank(FormId id);
  Gap& add_gap(const Code& code, uint32_t step, Kind kind);
  void find_targets(const Code& code);
  void size_gaps(bool is_first_pass);
  bool grow_forward_branches();
  static uint32_t size_of(const Gap& gap) { return (&gap)[1].before - gap.before; }
  const Blank& blank_of(const Gap& gap) const { return blanks_[gap.blanks[gap.uses_second ? 1 : 0]]; }
  int64_t distance_from_start(const Gap& gap) const;
  void fill(const Gap& gap, Bytes& out, Diagnostics& diagnostics) const;
  void check_branch(const Gap& gap, int64_t& distance, Diagnostics& diagnostics) const;
  void shift_offsets(Code& code) const;

  Buffer<Gap> gaps_;  // While laying out, the last is an empty one at the end of the code.
  Bytes filled_;
  Buffer<Blank> blanks_;  // Few forms leave gaps, so a byte numbers them.
  Bytes blank_numbers_;   // By FormId, from 1.
};

}  // namespace nine::amd64
