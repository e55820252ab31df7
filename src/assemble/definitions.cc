#include "assemble/definitions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "goobj/conventions.h"
#include "source/limits.h"
#include "support/sha256.h"
#include "target/truncation.h"

namespace nine {
namespace {

using goobj::Symbol;
using goobj::SymbolId;
using goobj::SymbolKind;

constexpr int64_t kAddressSize = 8;

// Two maps of no bits: a function in assembly has one with its results and one without.
constexpr std::array<uint8_t, 8> kEmptyPointerMap = {2};

void require_width(const Statement& data, std::initializer_list<int64_t> widths, std::string_view what) {
  if (std::ranges::find(widths, data[1].value) != widths.end()) return;
  fail(data[1].location, fmt::format("{} cannot be {} bytes wide", what, data[1].value),
       fmt::format("its widths are: {}", fmt::join(widths, ", ")));
}

SymbolKind kind_of_variable(SymbolKind so_far, int64_t flags) {
  const bool has_data = so_far == SymbolKind::Data;
  if ((flags & flag::kReadOnly) != 0) return SymbolKind::ReadOnly;
  if ((flags & flag::kNoPointers) != 0)
    return has_data ? SymbolKind::NoPointerData : SymbolKind::NoPointerZeroed;
  if ((flags & flag::kThreadLocal) != 0) return SymbolKind::ThreadLocal;
  return has_data ? SymbolKind::Data : SymbolKind::Zeroed;
}

}  // namespace

Definitions::Record& Definitions::record_of(SymbolId id) {
  records_.pad_to(object_.symbols.size());
  return records_[std::to_underlying(id)];
}

Definitions::Contents& Definitions::contents_of(SymbolId id) {
  Record& record = record_of(id);
  if (record.contents == 0) {
    if (!put_away_last_contents()) contents_.emplace_back();
    record.contents = static_cast<uint32_t>(contents_.size());
    Contents& contents = contents_.back();
    contents.symbol = id;
    contents.is_revisited = record.last_data != Location::None;
    contents.bytes.append(object_[id].data);
    contents.relocations.append(object_[id].relocations);
  }
  return contents_[record.contents - 1];
}

// Most symbols are small and have their DATA in one run, so they can take turns with one buffer.
bool Definitions::put_away_last_contents() {
  constexpr size_t kSmall = 4096;
  if (contents_.empty()) return false;
  Contents& last = contents_.back();
  if (last.is_revisited || last.bytes.size() > kSmall) return false;
  object_[last.symbol].data = object_.storage.bytes.copy(last.bytes);
  object_[last.symbol].relocations = object_.storage.relocations.copy(last.relocations);
  record_of(last.symbol).contents = 0;
  last.bytes.clear();
  last.relocations.clear();
  return true;
}

SymbolId Definitions::declare(const Operand& name) {
  const SymbolId id = context_.symbols.find(name);
  Record& record = record_of(id);
  if (record.declared_at != Location::None) {
    throw Problem{name.location,
                  fmt::format("{} is already declared", object_[id].name),
                  {},
                  {{record.declared_at, "the first declaration is here"}}};
  }
  record.declared_at = name.location;
  return id;
}

SymbolId Definitions::declare_function(const Statement& text) {
  const SymbolId id = declare(text[0]);
  if (object_[id].kind != SymbolKind::Undefined) {
    throw Problem{text[0].location,
                  fmt::format("{} cannot be a function, since it has DATA", object_[id].name),
                  {},
                  {{record_of(id).last_data, "here"}}};
  }
  if (text[0].linkage == Linkage::Internal && (text[1].value & flag::kNoSplit) == 0) {
    fail(text[1].location, "an ABIInternal function must be NOSPLIT",
         "the assembler cannot know which registers to save while the stack grows");
  }
  object_[id].kind = SymbolKind::Text;
  return id;
}

void Definitions::declare_variable(const Statement& globl) {
  if (globl[2].value < 0 || std::cmp_greater(globl[2].value, limits::kSymbolBytes)) {
    fail(globl[2].location, fmt::format("a symbol's size must be from 0 to {} bytes", limits::kSymbolBytes));
  }
  const SymbolId id = declare(globl[0]);
  Symbol& symbol = object_[id];
  symbol.size = static_cast<uint32_t>(globl[2].value);
  symbol.kind = kind_of_variable(symbol.kind, globl[1].value);
  symbol.is_duplicate_ok = (globl[1].value & flag::kDupOk) != 0;
  object_.data.push_back(id);
}

void Definitions::add_data(const Statement& data, std::string_view string) {
  const SymbolId id = context_.symbols.find(data[0]);
  const Operand& value = data[2];
  const auto width = static_cast<size_t>(data[1].value);
  auto bits = static_cast<uint64_t>(value.value);
  switch (value.kind) {
    case OperandKind::Integer:
      require_width(data, {1, 2, 4, 8}, "an integer");
      check_fits(value, static_cast<int>(8 * width), data, context_.diagnostics);
      break;
    case OperandKind::Float:
      require_width(data, {4, 8}, "a float");
      if (width == sizeof(double)) break;
      check_fits_float32(value, data, context_.diagnostics);
      bits = std::bit_cast<uint32_t>(static_cast<float>(value.real()));
      break;
    case OperandKind::String:
      if (string.size() > width)
        fail(value.location,
             fmt::format("this string has {} bytes, and the width is {}", string.size(), width));
      std::ranges::copy(string, reserve(data, id));
      return;
    case OperandKind::Address: store_address(data, id); return;
    default: fail(value.location, "the value of DATA is a constant or an address, and starts with $");
  }
  std::memcpy(reserve(data, id), &bits, width);
}

void Definitions::store_address(const Statement& data, SymbolId id) {
  const Operand& value = data[2];
  if (value.anchor != Anchor::SB || value.has_registers())
    fail(value.location, "DATA can hold only the address of a symbol, as in $name+8(SB)");
  require_width(data, {kAddressSize}, "an address");
  reserve(data, id);
  if (context_.options.is_shared && goobj::belongs_to_fips_module(object_[id], object_.package)) {
    fail(value.location, "position-independent data in the FIPS 140 module cannot hold an address",
         "it would change the module's hash; set it at run time");
  }
  contents_of(id).relocations.push_back({static_cast<uint32_t>(data[0].value), context_.symbols.find(value),
                                         value.value, kAddressSize, goobj::RelocationKind::Address});
}

// Checks the place of a DATA statement, and gives its bytes, which are zero.
uint8_t* Definitions::reserve(const Statement& data, SymbolId id) {
  Symbol& symbol = object_[id];
  Record& record = record_of(id);
  const Operand& name = data[0];
  if (name.value < 0) fail(name.location, "the offset of DATA cannot be negative");
  if (std::cmp_less(name.value, record.end)) {
    throw Problem{name.location,
                  fmt::format("this DATA starts at {}, but the last one for {} ends at {}", name.value,
                              symbol.name, record.end),
                  "a symbol's DATA must come in order, and must not overlap",
                  {{record.last_data, "the last one is here"}}};
  }
  if (symbol.kind == SymbolKind::Text || symbol.kind == SymbolKind::ThreadLocal) {
    fail(name.location, fmt::format("{} is {}, and cannot have DATA", symbol.name,
                                    symbol.kind == SymbolKind::Text ? "a function" : "thread-local"));
  }
  const auto offset = static_cast<size_t>(name.value);
  const size_t end = offset + static_cast<size_t>(data[1].value);
  Contents& contents = contents_of(id);
  count_bytes(end - std::min(end, contents.bytes.size()), name.location);
  record.end = static_cast<uint32_t>(end);
  record.last_data = name.location;

  if (symbol.kind == SymbolKind::Undefined || symbol.kind == SymbolKind::Zeroed)
    symbol.kind = SymbolKind::Data;
  if (symbol.kind == SymbolKind::NoPointerZeroed) symbol.kind = SymbolKind::NoPointerData;
  symbol.size = std::max(symbol.size, record.end);
  contents.bytes.pad_to(end);
  return contents.bytes.data() + offset;
}

void Definitions::count_bytes(size_t count, Location where) {
  if (count > limits::kObjectBytes - total_bytes_) {
    fail_fatally(where,
                 fmt::format("this takes the object's code and data past {} MiB", limits::kObjectBytes >> 20),
                 "bytes before a DATA are stored even if they are zero; those after the last are not");
  }
  total_bytes_ += count;
}

NameId Definitions::empty_pointer_map() {
  if (empty_pointer_map_ == NameId::None) {
    Digest digest = sha256({kEmptyPointerMap});
    digest[0] ^= 0xff;  // Go's toolchain keeps its hashes apart from plain SHA-256.
    empty_pointer_map_ = context_.names.intern(std::string(goobj::kPointerMapPrefix) +
                                               goobj::base64(std::span(digest).first(16)));
  }
  return empty_pointer_map_;
}

// Go lists the pointer map after the variables of the first file that needs it.
void Definitions::finish_file() {
  for (Record& record : records_) record.end = 0;
  for (const Contents& contents : contents_) {
    object_[contents.symbol].data = contents.bytes;
    object_[contents.symbol].relocations = contents.relocations;
  }
  if (empty_pointer_map_ == NameId::None) return;
  const SymbolId id = context_.symbols.find(empty_pointer_map_);
  Symbol& symbol = object_[id];
  if (symbol.is_content_addressed) return;
  symbol.data = kEmptyPointerMap;
  symbol.size = kEmptyPointerMap.size();
  symbol.alignment = 4;
  symbol.kind = SymbolKind::ReadOnly;
  symbol.is_duplicate_ok = true;
  symbol.is_content_addressed = true;
  object_.data.push_back(id);
}

}  // namespace nine
