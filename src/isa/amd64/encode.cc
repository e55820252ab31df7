// An instruction is: prefixes, opcode, ModRM, SIB, displacement, immediate. The three schemes
// differ only in how their prefixes carry the opcode map and the high bits of register numbers.

#include "isa/amd64/encode.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "support/bytes.h"

namespace nine::amd64 {
namespace {

constexpr unsigned kUseSib = 4;  // As rm, a SIB byte follows; as its index, there is none.
constexpr unsigned kNoBase = 5;  // With mod 0: as rm, relative to RIP; as a SIB's base, none.

// Bit 3 of each register number, and the rm operand's bit 4 for EVEX.
struct HighBits {
  unsigned r, x, b;
};

constexpr unsigned bit(unsigned value, unsigned position) { return (value >> position) & 1; }

class Writer {
 public:
  Writer(const Inst& inst, uint8_t* out) : inst_(inst), form_(form_of(inst.form)), start_(out), out_(out) {}

  Encoded write() {
    put_if(inst_.segment_prefix != 0, inst_.segment_prefix);
    put_if(form_.has_32_bit_address, 0x67);
    switch (form_.scheme) {
      case Scheme::Legacy: legacy_prefixes(); break;
      case Scheme::Vex: vex_prefix(); break;
      case Scheme::Evex: evex_prefix(); break;
    }
    put(form_.opcode + (form_.modrm == ModRm::InOpcode ? inst_[Field::Rm] & 7 : 0));
    if (form_.modrm >= ModRm::Operands) modrm();
    store(out_, form_.immediate == Immediate::Register ? int64_t{inst_[Field::Is4] << 4} : inst_.immediate);
    result_.length = static_cast<uint8_t>(out_ + form_.immediate_size - start_);
    return result_;
  }

 private:
  void put(unsigned byte) { *out_++ = static_cast<uint8_t>(byte); }

  // Without a branch: which bytes are present is as good as random.
  void put_if(bool wanted, unsigned byte) {
    *out_ = static_cast<uint8_t>(byte);
    out_ += wanted ? 1 : 0;
  }

  HighBits high_bits() const {
    const unsigned r = bit(inst_[Field::Reg], 3);
    if (inst_.rm_is_memory) return {r, bit(inst_.address.index, 3), bit(inst_.address.base, 3)};
    return {r, bit(inst_[Field::Rm], 4), bit(inst_[Field::Rm], 3)};
  }

  unsigned w() const { return form_.w ? 1 : 0; }
  unsigned prefix_and_vvvv() const {
    return (~inst_[Field::Vvvv] & 15) << 3 | std::to_underlying(form_.prefix);
  }

  void legacy_prefixes() {
    constexpr std::array<uint8_t, 4> kPrefixBytes = {0, 0x66, 0xf3, 0xf2};
    put_if(form_.has_16_bit_operands, 0x66);
    put_if(form_.prefix != Prefix::None, kPrefixBytes[std::to_underlying(form_.prefix)]);
    const auto [r, x, b] = high_bits();
    const unsigned rex = w() << 3 | r << 2 | x << 1 | b;
    result_.has_rex = rex != 0 || inst_.needs_rex;
    put_if(result_.has_rex, 0x40 | rex);
    put_if(form_.map != Map::None, 0x0f);
    put_if(form_.map >= Map::M0F38, form_.map == Map::M0F38 ? 0x38 : 0x3a);
  }

  void vex_prefix() {
    const auto [r, x, b] = high_bits();
    const unsigned last = prefix_and_vvvv() | form_.length << 2;
    const bool is_long = (x | b | w()) != 0 || form_.map != Map::M0F;
    put(is_long ? 0xc4 : 0xc5);
    put_if(is_long, (~(r << 2 | x << 1 | b) & 7) << 5 | std::to_underlying(form_.map));
    put((is_long ? w() : r ^ 1) << 7 | last);
  }

  void evex_prefix() {
    const auto [r, x, b] = high_bits();
    const unsigned high_v = bit(inst_[Field::Vvvv] | (inst_.rm_is_memory ? inst_.address.index : 0), 4);
    const unsigned embedded = std::to_underlying(inst_.embedded);
    const unsigned first_rounding = std::to_underlying(Embedded::ToNearest);
    const unsigned length = embedded >= first_rounding ? embedded - first_rounding : form_.length;
    put(0x62);
    put((~(r << 3 | x << 2 | b << 1 | bit(inst_[Field::Reg], 4)) & 15) << 4 | std::to_underlying(form_.map));
    put(w() << 7 | prefix_and_vvvv() | 4);
    put((inst_.zeroes ? 0x80 : 0) | length << 5 | (embedded != 0 ? 0x10 : 0) | (high_v ^ 1) << 3 |
        inst_[Field::Mask]);
  }

  void modrm() {
    if (form_.modrm == ModRm::Fixed) {
      put(form_.modrm_value);
      return;
    }
    const unsigned reg = (form_.modrm == ModRm::Digit ? form_.modrm_value : inst_[Field::Reg] & 7) << 3;
    if (inst_.rm_is_memory) {
      address(inst_.address, reg);
    } else {
      put(0xc0 | reg | (inst_[Field::Rm] & 7));
    }
  }

  void address(const Address& address, unsigned reg) {
    const bool has_index = address.index != Address::kNone;
    const unsigned sib = has_index ? address.scale_shift << 6 | (address.index & 7) << 3 : kUseSib << 3;
    if (address.base >= Address::kNone) {
      put(reg | (address.base == Address::kRip ? kNoBase : kUseSib));
      put_if(address.base != Address::kRip, sib | kNoBase);
      displacement(address.displacement, 4);
      return;
    }
    const unsigned base = address.base & 7;
    const int shift = inst_.embedded == Embedded::Broadcast ? form_.broadcast_shift : form_.disp8_shift;
    const int32_t units = address.displacement >> shift;
    const bool is_wide =
        address.has_wide_displacement || units << shift != address.displacement || !fits_signed(units, 8);
    const bool is_absent = address.displacement == 0 && base != kNoBase;
    const unsigned narrow_size = is_absent ? 0 : 1;
    const unsigned mod = is_wide ? 2 : narrow_size;
    const bool has_sib = has_index || base == kUseSib;
    put(mod << 6 | reg | (has_sib ? kUseSib : base));
    put_if(has_sib, sib | base);
    displacement(is_wide ? address.displacement : units, is_wide ? 4 : narrow_size);
  }

  void displacement(int32_t value, size_t size) {
    result_.displacement_at = static_cast<uint8_t>(out_ - start_);
    store(out_, value);
    out_ += size;
  }

  const Inst& inst_;
  const Form form_;
  uint8_t* const start_;
  uint8_t* out_;
  Encoded result_{};
};

}  // namespace

Encoded encode(const Inst& inst, uint8_t* out) { return Writer(inst, out).write(); }

void encode_padding(size_t count, uint8_t* out) {
  using namespace std::string_view_literals;
  // The sequences that Intel's manual recommends under NOP.
  static constexpr std::array kByLength = {
      "\x90"sv,
      "\x66\x90"sv,
      "\x0f\x1f\x00"sv,
      "\x0f\x1f\x40\x00"sv,
      "\x0f\x1f\x44\x00\x00"sv,
      "\x66\x0f\x1f\x44\x00\x00"sv,
      "\x0f\x1f\x80\x00\x00\x00\x00"sv,
      "\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
      "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00"sv,
  };
  while (count > 0) {
    const ByteView nop = bytes_of(kByLength[std::min(count, kByLength.size()) - 1]);
    out = std::ranges::copy(nop, out).out;
    count -= nop.size();
  }
}

}  // namespace nine::amd64
