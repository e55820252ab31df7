// An object keeps its symbols in five lists, and refers to one by its list and its place there.
//
//   own            static symbols; then each function's FuncInfo, DWARF lines and DWARF info
//   short hashed   constants of up to eight bytes
//   hashed         each function's pc tables; then the other constants
//   named          the other definitions
//   undefined      references by name, numbered on from `named`
//
// The nameless symbols of functions are not listed here, since their numbers follow from that.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "goobj/object.h"
#include "release/release.h"

namespace nine::goobj {

// These have their numbers in the object.
enum class List : uint32_t { None = 0, Own = 0x7ffffffb, Builtin, Hashed, ShortHashed, Named };

struct Reference {
  List list = List::None;
  uint32_t index = 0;
};

struct Numbering {
  Numbering(const Object& object, const Release& release);

  Reference operator[](SymbolId id) const { return references[std::to_underlying(id)]; }

  std::vector<SymbolId> own;
  std::vector<SymbolId> short_hashed;
  std::vector<SymbolId> hashed;
  std::vector<SymbolId> named;
  // Go numbers a function's two DWARF symbols as references before it makes them definitions,
  // and keeps both entries. Here they are a pair of None, for each function in turn.
  std::vector<SymbolId> undefined;

  std::vector<Reference> references;     // By SymbolId.
  std::vector<SymbolId> in_name_order;   // As the string table has them.
  std::vector<uint32_t> first_pc_table;  // In the hashed list, for each function and for the end.
};

}  // namespace nine::goobj
