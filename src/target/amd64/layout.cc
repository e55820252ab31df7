// The sizes are Go's, which depend on how it gets there. It goes over the function again and
// again. A backward branch takes what it needs each time. A forward one starts short, and grows
// for good after a pass in which it did not reach; the passes end when none has grown.

#include "target/amd64/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "isa/amd64/encode.h"
#include "source/limits.h"

namespace nine::amd64 {
namespace {

constexpr int64_t kShortBranch = 2;

}  // namespace

uint8_t Layout::number_blank(FormId id) {
  blank_numbers_.pad_to(kForms.size());
  uint8_t& number = blank_numbers_[std::to_underlying(id)];
  if (number == 0) [[unlikely]] {
    const Form& form = form_of(id);
    std::array<uint8_t, kEncodeRoom> bytes{};
    const uint8_t size = encode({.form = id}, bytes.data()).length;
    blanks_.push_back({load<uint64_t>(bytes.data()), size,
                       static_cast<uint8_t>(8 * (size - form.immediate_size)), form.immediate_size == 1,
                       form.has_32_bit_address});
    number = static_cast<uint8_t>(blanks_.size());
  }
  return number - 1;
}

Layout::Gap& Layout::add_gap(const Code& code, uint32_t step, Kind kind) {
  gaps_.push_back({.step = step, .offset = code.steps[step].pc, .kind = kind});
  return gaps_.back();
}

void Layout::add_branch(const Code& code, uint32_t step, const Operand& target, std::array<FormId, 2> forms) {
  Gap& gap = add_gap(code, step, Kind::Branch);
  gap.target_gap = target.target().statement;
  gap.value = target.target().skipped;
  gap.location = target.location;
  gap.blanks = {number_blank(forms[0]), number_blank(forms[1])};
}

void Layout::add_padding(const Code& code, Code::Alignment alignment) {
  add_gap(code, code.next_step() - 1, Kind::Padding).value = std::bit_cast<uint32_t>(alignment);
}

void Layout::add_accumulator_form(const Code& code, FormId first, FormId later, int64_t immediate) {
  Gap& gap = add_gap(code, code.next_step() - 1, Kind::Accumulator);
  gap.blanks = {number_blank(first), number_blank(later)};
  gap.value = static_cast<uint8_t>(immediate);
}

void Layout::finish(Code& code, Diagnostics& diagnostics) {
  if (gaps_.empty()) return;
  gaps_.push_back(
      {.step = code.next_step(), .offset = static_cast<uint32_t>(code.bytes.size()), .kind = Kind::End});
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
    const uint32_t step = code.step_of({gap.target_gap, gap.value});
    gap.value = code.steps[step].pc;
    // A step has at most one gap, so a near target leaves few to search.
    const size_t own = &gap - gaps_.begin();
    const size_t reach = std::max(step, gap.step) - std::min(step, gap.step);
    size_t first = step > gap.step ? own : own - std::min(own, reach);
    for (size_t count = std::min(reach + 1, gaps_.size() - first); count > 0; count /= 2) {
      first += gaps_[first + (count / 2)].step < step ? count - (count / 2) : 0;
    }
    gap.target_gap = static_cast<uint32_t>(first);
    gap.is_backward = first <= own;
  }
}

int64_t Layout::distance_from_start(const Gap& gap) const {
  return int64_t{gap.value + gaps_[gap.target_gap].before} - (gap.offset + gap.before);
}

// Direction and reach are as good as random, so these two loops branch only on a change.
void Layout::size_gaps(bool is_first_pass) {
  uint32_t total = 0;
  for (Gap& gap : gaps_) {
    gap.before = total;
    if (gap.kind == Kind::Branch) [[likely]] {
      const bool is_far = distance_from_start(gap) - kShortBranch < INT8_MIN;
      bool changes = is_far != gap.uses_second;
      changes &= gap.is_backward;
      if (changes) [[unlikely]]
        gap.uses_second = is_far;
      total += blank_of(gap).size;
    } else if (gap.kind == Kind::Accumulator) {
      gap.uses_second = !is_first_pass;
      total += blank_of(gap).size;
    } else if (gap.kind == Kind::Padding) {
      total += std::bit_cast<Code::Alignment>(gap.value).padding_at(gap.offset + total);
    }
    if (total > limits::kObjectBytes)
      fail(Location::None, fmt::format("this function is larger than {} MiB", limits::kObjectBytes >> 20));
  }
}

bool Layout::grow_forward_branches() {
  bool has_grown = false;
  for (Gap& gap : gaps_) {
    if (gap.kind != Kind::Branch) continue;
    bool grows = distance_from_start(gap) - size_of(gap) > INT8_MAX;
    grows &= !gap.uses_second;
    gap.uses_second |= grows;
    has_grown |= grows;
  }
  return has_grown;
}

void Layout::fill(const Gap& gap, Bytes& out, Diagnostics& diagnostics) const {
  if (gap.kind == Kind::End) return;
  const uint32_t size = size_of(gap);
  if (gap.kind == Kind::Padding) return encode_padding(size, out.extend(size));
  const Blank& blank = blank_of(gap);
  int64_t immediate = gap.value;
  if (gap.kind == Kind::Branch) {
    immediate = distance_from_start(gap) - size;
    if (gap.blanks[0] == gap.blanks[1]) [[unlikely]]
      check_branch(gap, immediate, diagnostics);
  }
  put_low_bytes(out, blank.bytes | static_cast<uint64_t>(immediate) << blank.immediate_shift, size);
}

// For a branch that has only one form.
void Layout::check_branch(const Gap& gap, int64_t& distance, Diagnostics& diagnostics) const {
  if (gap.uses_second && blank_of(gap).is_short) {
    fail(gap.location,
         fmt::format("this label is {} bytes away, and the instruction reaches only -128 to 127", distance),
         "test CX with DECQ or TESTQ, and branch with JNE or JEQ");
  }
  if (blank_of(gap).has_32_bit_address && gap.is_backward) {
    diagnostics.miscompilation({gap.location, "going backward, Go's JCXZL lands one byte after its label",
                                "use TESTL CX, CX and JEQ"});
    ++distance;
  }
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
