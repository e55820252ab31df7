#include "target/amd64/registers.h"

#include <algorithm>
#include <array>
#include <bit>

#include "support/text.h"

namespace nine::amd64 {
namespace {

// A name as the integer that its bytes make. The longest has four.
using Packed = uint32_t;

constexpr Packed pack(std::string_view name) {
  Packed packed = 0;
  for (size_t i = 0; i < name.size(); ++i) packed |= Packed{static_cast<uint8_t>(name[i])} << (8 * i);
  return packed;
}

constexpr auto kNames = [] {
  std::array<Packed, kRegisterLimit> names{};
  const auto list = [&](Bank bank, unsigned number, std::initializer_list<std::string_view> each) {
    for (const std::string_view name : each)
      names[std::to_underlying(make_register(bank, number++))] = pack(name);
  };
  const auto series = [&](Bank bank, std::string_view prefix, unsigned first, unsigned end,
                          std::string_view suffix = {}) {
    for (unsigned number = first; number < end; ++number) {
      std::array<char, sizeof(Packed)> name{};
      auto* out = std::ranges::copy(prefix, name.begin()).out;
      if (number >= 10) *out++ = static_cast<char>('0' + (number / 10));
      *out++ = static_cast<char>('0' + (number % 10));
      std::ranges::copy(suffix, out);
      names[std::to_underlying(make_register(bank, number))] = std::bit_cast<Packed>(name);
    }
  };
  list(Bank::General, 0, {"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"});
  series(Bank::General, "R", 8, 16);
  list(Bank::Byte, 0, {"AL", "CL", "DL", "BL", "SPB", "BPB", "SIB", "DIB"});
  series(Bank::Byte, "R", 8, 16, "B");
  list(Bank::HighByte, 4, {"AH", "CH", "DH", "BH"});
  series(Bank::X87, "F", 0, 8);
  series(Bank::Mmx, "M", 0, 8);
  series(Bank::Mask, "K", 0, 8);
  series(Bank::Xmm, "X", 0, 32);
  series(Bank::Ymm, "Y", 0, 32);
  series(Bank::Zmm, "Z", 0, 32);
  list(Bank::Segment, 0, {"ES", "CS", "SS", "DS", "FS", "GS"});
  series(Bank::Control, "CR", 0, 16);
  series(Bank::Debug, "DR", 0, 8);
  series(Bank::Test, "TR", 0, 8);
  list(Bank::System, 0, {"GDTR", "IDTR", "LDTR", "MSW", "TASK", "TLS"});
  return names;
}();

struct Entry {
  Packed name;
  Register reg;
};

constexpr auto kSorted = [] {
  std::array<Entry, kRegisterLimit> entries{};
  for (size_t i = 0; i < entries.size(); ++i) entries[i] = {kNames[i], static_cast<Register>(i)};
  entries[0] = {pack("g"), kR14};
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}();

// RAX, EAX, R8D, SIL, XMM1, MM1 or ST1 with the part that Go does not write taken off.
std::string without_intel_size(std::string name) {
  if (name.size() > 3 && name.substr(1, 2) == "MM") return name.erase(1, 2);
  if (name.starts_with("MM")) return name.erase(0, 1);
  if (name.starts_with("ST")) return "F" + (name.size() > 2 ? name.substr(2) : "0");
  if (name.size() < 3) return name;
  if (name[1] > '9' && (name[0] == 'R' || name[0] == 'E')) return name.substr(1);
  if (name.back() == 'L') return name.substr(0, name.size() - 1) + 'B';
  if (name.back() == 'D' || name.back() == 'W') name.pop_back();
  return name;
}

}  // namespace

Register find_register(std::string_view name) {
  if (name.empty() || name.size() > sizeof(Packed)) return Register::None;
  const auto* found = std::ranges::lower_bound(kSorted, pack(name), {}, &Entry::name);
  return found != kSorted.end() && found->name == pack(name) ? found->reg : Register::None;
}

Register find_foreign_register(std::string_view name) {
  const Register same = find_register(to_upper(name));
  return same != Register::None ? same : find_register(without_intel_size(to_upper(name)));
}

std::string register_name(Register reg) {
  const auto name = std::bit_cast<std::array<char, sizeof(Packed)>>(kNames[std::to_underlying(reg)]);
  return {name.begin(), std::ranges::find(name, '\0')};
}

std::vector<std::string> register_names() {
  std::vector<std::string> names;
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (kNames[i] != 0) names.push_back(register_name(static_cast<Register>(i)));
  }
  return names;
}

}  // namespace nine::amd64
