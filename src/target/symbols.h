#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "goobj/object.h"
#include "support/buffer.h"
#include "syntax/names.h"
#include "syntax/statement.h"

namespace nine {

// Joins the names in statements to the symbols of an object.
class Symbols {
 public:
  Symbols(Names& names, goobj::Object& object) : names_(names), object_(object) {
    object.symbols.push_back({});
  }

  goobj::SymbolId find(NameId name, Linkage linkage = Linkage::Abi0);
  goobj::SymbolId find(const Operand& operand) { return find(operand.name, operand.linkage); }
  goobj::SymbolId find(std::string_view name) { return find(names_.intern(name)); }

  goobj::Symbol& operator[](goobj::SymbolId id) { return object_[id]; }

  // Whether -dynlink has to reach an operand through the global offset table.
  bool is_external(const Operand& operand) {
    return operand.anchor == Anchor::SB && operand.linkage < Linkage::Static &&
           !(*this)[find(operand)].is_local;
  }

  // The name of a read-only symbol that holds a number, such as $f64.3ff0000000000000.
  NameId float_constant(double value, size_t width);

  // A symbol that the assembler makes and the linker merges by content. The first call defines it.
  goobj::SymbolId shared_constant(std::string_view name, goobj::SymbolKind kind, ByteView data,
                                  uint16_t alignment, std::span<const goobj::Relocation> relocations = {});

  // Appends those to the object's definitions. Call it once, at the end.
  void list_constants();

 private:
  Names& names_;
  goobj::Object& object_;
  std::array<Buffer<goobj::SymbolId>, 3> by_name_;  // For each linkage.
  std::vector<goobj::SymbolId> constants_;
};

}  // namespace nine
