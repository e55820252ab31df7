// An object keeps its symbols in five lists, and refers to one by its list and its place there.
#pragma once

#include <cstdint>
#include <vector>

#include "goobj/object.h"
#include "release/release.h"

namespace nine::goobj {

// These have their numbers in the object. Named covers definitions and then references.
enum class List : uint32_t { None = 0, Own = 0x7ffffffb, Builtin, Hashed, ShortHashed, Named };

struct Reference {
  List list = List::None;
  uint32_t index = 0;
};

// One symbol of a list. Functions have nameless ones, which the object model keeps inside them.
struct Entry {
  enum class Part : uint8_t { Symbol, FunctionInfo, DebugLines, DebugInfo, PcTable };

  Part part;
  uint16_t table;     // Which PcTable.
  uint32_t function;  // For Part::Symbol, kNoFunction unless it is one.
  SymbolId symbol;

  static constexpr uint32_t kNoFunction = UINT32_MAX;
};

struct Numbering {
  Numbering(const Object& object, const Release& release);

  Reference operator[](SymbolId id) const { return references[std::to_underlying(id)]; }

  std::vector<Entry> own;
  std::vector<Entry> short_hashed;
  std::vector<Entry> hashed;
  std::vector<Entry> named;
  std::vector<Entry> undefined;

  std::vector<Reference> references;     // By SymbolId.
  std::vector<SymbolId> in_name_order;   // As the string table has them.
  std::vector<uint32_t> first_pc_table;  // In `hashed`, for each function.
  uint32_t first_function_info = 0;      // In `own`. Each function has three there: this, lines, info.
};

}  // namespace nine::goobj
