// The sizes are Go's, which depend on how it gets there. It goes over the function again and
// again. A backward branch takes what it needs each time. A forward one starts short, and grows
// for good after a pass in which it did not reach; the passes end when none has grown.

#include "target/amd64/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "isa/amd64/encode.h"
#include "source/limits.h"

namespace nine::amd64 {
namespace {

constexpr int64_t kShortBranch = 2;

}  // namespace

uint8_t Layout::size_of(FormId form) {
  form_sizes_.pad_to(kForms.size());
  uint8_t& size = form_sizes_[std::to_underlying(form)];
  if (size == 0) size = encode({.form = form}, filled_.room(kEncodeRoom)).length;
  return size;
}

void Layout::set_forms(Gap& gap, FormId first, FormId second) {
  gap.forms = {first, second};
  gap.sizes = {size_of(first), size_of(second)};
}

Layout::Gap& Layout::add_gap(const Code& code, uint32_t step, Kind kind) {
  gaps_.push_back({.step = step, .offset = code.steps[step].pc, .kind = kind});
  return gaps_.back();
}

void Layout::add_branch(const Code& code, uint32_t step, const Operand& target, std::array<FormId, 2> forms) {
  Gap& gap = add_gap(code, step, Kind::Branch);
  gap.target_gap = target.target().statement;
  gap.target_offset = target.target().skipped;
  gap.location = target.location;
  set_forms(gap, forms[0], forms[1]);
}

void Layout::add_padding(const Code& code, Code::Alignment alignment) {
  add_gap(code, code.next_step() - 1, Kind::Padding).alignment = alignment;
}

void Layout::add_accumulator_form(const Code& code, FormId first, FormId later, int64_t immediate) {
  Gap& gap = add_gap(code, code.next_step() - 1, Kind::Accumulator);
  set_forms(gap, first, later);
  gap.immediate = static_cast<uint8_t>(immediate);
}

void Layout::finish(Code& code, Diagnostics& diagnostics) {
  if (gaps_.empty()) return;
  gaps_.push_back({.step = code.next_step(),
                   .offset = static_cast<uint32_t>(code.bytes.size()),
                   .alignment = {1, 0},
                   .kind = Kind::Padding});
  find_targets(code);
  size_gaps(true);
  for (size_t passes = 1; grow_forward_branches(); ++passes) {
    if (passes == limits::kLayoutPasses) {
      fail(Location::None,
           fmt::format("the branches of this function do not settle in {} passes", limits::kLayoutPasses));
    }
    size_gaps(false);
  }

  filled_.clear();
  uint32_t copied = 0;
  for (const Gap& gap : gaps_) {
    filled_.append({code.bytes.data() + copied, gap.offset - copied});
    copied = gap.offset;
    fill(gap, filled_, diagnostics);
  }
  code.bytes.swap(filled_);
  shift_offsets(code);
}

void Layout::find_targets(const Code& code) {
  for (Gap& gap : gaps_) {
    if (gap.kind != Kind::Branch) continue;
    const uint32_t step = code.step_of({gap.target_gap, gap.target_offset});
    gap.target_offset = code.steps[step].pc;
    // A step has at most one gap, so a near target leaves few to search.
    const size_t own = &gap - gaps_.begin();
    const size_t reach = std::max(step, gap.step) - std::min(step, gap.step);
    size_t first = step > gap.step ? own : own - std::min(own, reach);
    for (size_t count = std::min(reach + 1, gaps_.size() - first); count > 0; count /= 2) {
      first += gaps_[first + (count / 2)].step < step ? count - (count / 2) : 0;
    }
    gap.target_gap = static_cast<uint32_t>(first);
  }
}

int64_t Layout::distance_from_start(const Gap& gap) const {
  return int64_t{gap.target_offset + gaps_[gap.target_gap].before} - (gap.offset + gap.before);
}

void Layout::size_gaps(bool is_first_pass) {
  uint32_t total = 0;
  for (Gap& gap : gaps_) {
    gap.before = total;
    if (gap.kind == Kind::Padding) {
      gap.size = static_cast<uint16_t>(gap.alignment.padding_at(gap.offset + total));
    } else {
      if (gap.kind == Kind::Accumulator) {
        gap.uses_second = !is_first_pass;
      } else if (is_backward(gap)) {
        gap.uses_second = !fits_signed(distance_from_start(gap) - kShortBranch, 8);
      }
      gap.size = gap.sizes[gap.uses_second ? 1 : 0];
    }
    total += gap.size;
    if (total > limits::kObjectBytes)
      fail(Location::None, fmt::format("this function is larger than {} MiB", limits::kObjectBytes >> 20));
  }
}

bool Layout::grow_forward_branches() {
  bool has_grown = false;
  for (Gap& gap : gaps_) {
    if (gap.kind != Kind::Branch || gap.uses_second || is_backward(gap)) continue;
    gap.uses_second = distance_from_start(gap) - gap.size > INT8_MAX;
    has_grown |= gap.uses_second;
  }
  return has_grown;
}

void Layout::fill(const Gap& gap, Bytes& out, Diagnostics& diagnostics) const {
  if (gap.kind == Kind::Padding) {
    encode_padding(gap.size, out.extend(gap.size));
    return;
  }
  Inst inst{.immediate = gap.immediate, .form = gap.forms[gap.uses_second ? 1 : 0]};
  if (gap.kind == Kind::Branch) {
    const Form& form = form_of(inst.form);
    inst.immediate = distance_from_start(gap) - gap.size;
    if (gap.uses_second && form.immediate_size == 1) {
      fail(gap.location,
           fmt::format("this label is {} bytes away, and the instruction reaches only -128 to 127",
                       inst.immediate),
           "test CX with DECQ or TESTQ, and branch with JNE or JEQ");
    }
    if (form.has_32_bit_address && is_backward(gap)) {
      diagnostics.miscompilation({gap.location, "going backward, Go's JCXZL lands one byte after its label",
                                  "use TESTL CX, CX and JEQ"});
      ++inst.immediate;
    }
  }
  out.commit(encode(inst, out.room(kEncodeRoom)).length);
}

void Layout::shift_offsets(Code& code) const {
  const Gap* gap = gaps_.begin();
  for (goobj::Relocation& relocation : code.relocations) {
    while (gap->offset <= relocation.offset) ++gap;
    relocation.offset += gap->before;
  }
  uint32_t step = 0;
  for (const Gap& each : gaps_) {
    for (const uint32_t end = std::min(each.step + 1, code.next_step()); step < end; ++step)
      code.steps[step].pc += each.before;
  }
}

}  // namespace nine::amd64
