#include "target/symbols.h"

#include <fmt/compile.h>

#include <algorithm>
#include <bit>

namespace nine {

using goobj::SymbolId;

SymbolId Symbols::find(NameId name, Linkage linkage) {
  linkage = std::min(linkage, Linkage::Static);
  const size_t index = std::to_underlying(name);
  by_name_[std::to_underlying(linkage)].pad_to(index + 1);
  SymbolId& id = by_name_[std::to_underlying(linkage)][index];
  if (id == SymbolId::None) {
    SymbolId namesake = SymbolId::None;
    for (const auto& ids : by_name_) {
      if (index < ids.size()) namesake = std::max(namesake, ids[index]);
    }
    id = SymbolId{static_cast<uint32_t>(object_.symbols.size())};
    object_.symbols.push_back(
        {.name = names_.text(name),
         .first_of_name = namesake != SymbolId::None ? object_[namesake].first_of_name : id,
         .abi = linkage == Linkage::Internal ? Abi::Internal : Abi::Abi0,
         .is_static = linkage == Linkage::Static});
  }
  return id;
}

NameId Symbols::float_constant(double value, size_t width) {
  const uint64_t bits = width == sizeof(float) ? std::bit_cast<uint32_t>(static_cast<float>(value))
                                               : std::bit_cast<uint64_t>(value);
  std::array<char, 24> room;
  const std::string_view text(
      room.data(), width == sizeof(float) ? fmt::format_to(room.data(), FMT_COMPILE("$f32.{:08x}"), bits)
                                          : fmt::format_to(room.data(), FMT_COMPILE("$f64.{:016x}"), bits));
  const NameId name = names_.intern(text);
  if (!object_[find(name)].is_content_addressed) {
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof bits>>(bits);
    shared_constant(text, goobj::SymbolKind::ReadOnly, std::span(bytes).first(width),
                    static_cast<uint16_t>(width));
  }
  return name;
}

SymbolId Symbols::shared_constant(std::string_view name, goobj::SymbolKind kind, ByteView data,
                                  uint16_t alignment, std::span<const goobj::Relocation> relocations) {
  const SymbolId id = find(name);
  goobj::Symbol& symbol = object_[id];
  if (symbol.is_content_addressed) return id;
  symbol.data = object_.storage.bytes.copy(data);
  symbol.relocations = object_.storage.relocations.copy(relocations);
  symbol.size = static_cast<uint32_t>(data.size());
  symbol.alignment = alignment;
  symbol.kind = kind;
  symbol.is_content_addressed = true;
  symbol.is_local = true;
  constants_.push_back(id);
  return id;
}

void Symbols::list_constants() {
  std::ranges::sort(constants_, {}, [this](SymbolId id) { return object_[id].name; });
  object_.data.append(constants_);
}

}  // namespace nine
