#include "goobj/kinds.h"

#include <array>

namespace nine::goobj {
namespace {

struct RelocationFacts {
  std::string_view name;
  uint16_t number;  // 0 where it depends on the release.
};

// In the order of RelocationKind.
constexpr auto kRelocations = std::to_array<RelocationFacts>({
    {"R_ADDR", 1},
    {"R_CALL", 7},
    {"R_CALLIND", 10},
    {"R_PCREL", 14},
    {"R_TLS_LE", 15},
    {"R_TLS_IE", 16},
    {"R_GOTPCREL", 29},
    {"R_PEIMAGEOFF", 0},
    {"R_DWTXTADDR_U4", 0},
});

}  // namespace

uint16_t relocation_number(RelocationKind kind, const Release& release) {
  if (kind == RelocationKind::PeImageOffset) return release.pe_image_offset_relocation;
  if (kind == RelocationKind::DwarfTextIndex) return release.dwarf_text_index_relocation;
  return kRelocations[std::to_underlying(kind)].number;
}

std::string_view name_of(RelocationKind kind) { return kRelocations[std::to_underlying(kind)].name; }

std::string_view name_of(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::Undefined: break;
    case SymbolKind::Text: return "STEXT";
    case SymbolKind::FipsText: return "STEXTFIPS";
    case SymbolKind::ReadOnly: return "SRODATA";
    case SymbolKind::FipsReadOnly: return "SRODATAFIPS";
    case SymbolKind::NoPointerData: return "SNOPTRDATA";
    case SymbolKind::FipsNoPointerData: return "SNOPTRDATAFIPS";
    case SymbolKind::Data: return "SDATA";
    case SymbolKind::FipsData: return "SDATAFIPS";
    case SymbolKind::Zeroed: return "SBSS";
    case SymbolKind::NoPointerZeroed: return "SNOPTRBSS";
    case SymbolKind::ThreadLocal: return "STLSBSS";
    case SymbolKind::DwarfFunction: return "SDWARFFCN";
    case SymbolKind::DwarfLines: return "SDWARFLINES";
    case SymbolKind::WindowsUnwind: return "SSEHUNWINDINFO";
  }
  return {};
}

}  // namespace nine::goobj
