#include "target/amd64/address.h"

#include <fmt/format.h>

#include <array>

#include "target/amd64/mnemonics.h"

namespace nine::amd64 {
namespace {

using goobj::RelocationKind;

// In the order of the segment registers' numbers. Go writes none for SS.
constexpr std::array<uint8_t, 6> kSegmentPrefixes = {0x26, 0x2e, 0, 0x3e, kFsPrefix, kGsPrefix};

bool is_vector(Register reg) { return bank_of(reg) >= Bank::Xmm && bank_of(reg) <= Bank::Zmm; }

class AddressLowering {
 public:
  AddressLowering(const Statement& statement, const Operand& operand, const Context& context,
                  Lowered& lowered)
      : statement_(statement),
        operand_(operand),
        context_(context),
        lowered_(lowered),
        address_(lowered.inst.address) {}

  void lower() {
    // LEAL keeps 32 bits of its sum, so the rest of an offset cannot matter.
    if (!fits_signed(operand_.value, 32) && statement_.mnemonic != op::LEAL) {
      fail(operand_.location, fmt::format("offset {:#x} does not fit in 32 signed bits", operand_.value),
           "load it into a register, and use that as the index");
    }
    address_ = {.displacement = static_cast<int32_t>(operand_.value)};
    if (operand_.anchor == Anchor::SB || operand_.anchor == Anchor::Got) {
      lower_symbol();
      return;
    }
    lower_index();
    lower_base();
    if (lowered_.inst.segment_prefix != 0 || operand_.index == kTLS) check_prefix_position();
  }

 private:
  void lower_symbol() {
    if (operand_.has_registers()) {
      fail(operand_.location,
           "a symbol cannot be combined with a register, since its address is relative to the instruction",
           fmt::format("load it first: LEAQ {}{}(SB), R8", context_.names.as_typed(operand_.name),
                       operand_.linkage == Linkage::Static ? "<>" : ""));
    }
    const bool is_absolute = context_.is_absolute(operand_);
    RelocationKind kind = is_absolute ? RelocationKind::Address : RelocationKind::PcRelative;
    if (operand_.anchor == Anchor::Got) kind = RelocationKind::GotPcRelative;
    address_.base = is_absolute ? Address::kNone : Address::kRip;
    relocate(kind, context_.symbols.find(operand_));
  }

  void lower_index() {
    const Register index = operand_.index;
    if (index == Register::None) return;
    if (bank_of(index) == Bank::Segment) {
      lowered_.inst.segment_prefix = kSegmentPrefixes[number_of(index)];
    } else if (index == kTLS) {
      lowered_.inst.segment_prefix = context_.tls.indexed_prefix;
    } else if ((bank_of(index) != Bank::General && !is_vector(index)) || index == kSP) {
      fail(operand_.location, fmt::format("{} cannot be an index", register_name(index)),
           index == kSP ? "make it the base: (SP)(AX*1)" : "an index is one of AX to R15, but not SP");
    } else if (operand_.scale == 0) {
      fail(operand_.location, "an index needs a scale", fmt::format("write ({}*1)", register_name(index)));
    } else {
      address_.index = number_of(index);
      address_.scale_shift = static_cast<uint8_t>(std::countr_zero(operand_.scale));
    }
  }

  void lower_base() {
    Register base = operand_.reg;
    if (operand_.anchor != Anchor::None) {
      if (base != Register::None && base != kSP) {
        fail(operand_.location, "an argument or local already has the stack pointer as its base",
             fmt::format("make {0} the index: ({0}*1)", register_name(base)));
      }
      base = kSP;
    }
    if (base == Register::None) return;
    if (bank_of(base) == Bank::General) {
      address_.base = number_of(base);
      if (operand_.index == kTLS && context_.tls.relocates_indexed) relocate_indexed_tls();
    } else if (address_.index != Address::kNone || (bank_of(base) != Bank::Segment && base != kTLS)) {
      fail(operand_.location, fmt::format("{} cannot be the base of this address", register_name(base)),
           is_vector(base) ? "a vector is an index, and needs a scale: (AX)(X1*4)"
                           : "a base is one of AX to R15");
    } else if (base == kTLS) {
      lower_direct_tls();
    } else if (const uint8_t prefix = kSegmentPrefixes[number_of(base)]; prefix != 0) {
      lowered_.inst.segment_prefix = prefix;
    }
  }

  void lower_direct_tls() {
    if (context_.tls.direct_prefix == 0) {
      fail(operand_.location, "on this system only a move to a register can use (TLS)",
           "load the base with MOVQ TLS, CX, and then use (CX)(TLS*1)");
    }
    lowered_.inst.segment_prefix = context_.tls.direct_prefix;
    if (context_.tls.relocates_direct) {
      relocate(RelocationKind::TlsLocalExec, goobj::SymbolId::None);
    } else {
      address_.displacement = 0;
    }
  }

  // Go leaves the relocation out where the base needs a SIB byte.
  void relocate_indexed_tls() {
    if (address_.base % 8 != number_of(kSP)) relocate(RelocationKind::TlsLocalExec, goobj::SymbolId::None);
  }

  void relocate(RelocationKind kind, goobj::SymbolId symbol) {
    lowered_.displacement = {operand_.value, symbol, kind, true};
    address_.displacement = 0;
    address_.has_wide_displacement = true;
  }

  // Go looks for a segment only in the first operand and the last.
  void check_prefix_position() {
    if (&operand_ == &statement_[0] || &operand_ == &statement_.last()) return;
    const uint8_t prefix = std::exchange(lowered_.inst.segment_prefix, 0);
    if (prefix < kFsPrefix && (operand_.index != kTLS || !context_.tls.is_direct)) return;
    context_.diagnostics.miscompilation(
        {operand_.location, "Go's assembler drops the segment of an operand in this position",
         "load the value into a register first"},
        statement_.place.location);
  }

  const Statement& statement_;
  const Operand& operand_;
  const Context& context_;
  Lowered& lowered_;
  Address& address_;
};

}  // namespace

void lower_unusual_address(const Statement& statement, const Operand& operand, const Context& context,
                           Lowered& lowered) {
  AddressLowering(statement, operand, context, lowered).lower();
}

}  // namespace nine::amd64
