#include "goobj/numbering.h"

#include "goobj/conventions.h"

namespace nine::goobj {
namespace {

class Numberer {
 public:
  Numberer(const Object& object, const Release& release, Numbering& result)
      : object_(object), release_(release), result_(result), is_seen_(object.symbols.size()) {
    result_.references.resize(object.symbols.size());
    is_seen_[0] = true;
  }

  void number_definitions() {
    uint32_t tables = 0;
    // Room that is never touched costs nothing, and growing would touch it twice.
    for (auto* list : {&result_.own, &result_.named})
      list->reserve(object_.functions.size() + object_.data.size());
    result_.first_pc_table.reserve(object_.functions.size() + 1);
    for (const Function& function : object_.functions) {
      define(function.symbol);
      result_.first_pc_table.push_back(std::exchange(tables, tables + function.pc_tables.size()));
    }
    result_.first_pc_table.push_back(tables);
    for (const SymbolId id : object_.data) define(id);
  }

  void number_references() {
    result_.in_name_order.reserve(object_.symbols.size());
    result_.undefined.reserve(object_.symbols.size() + (2 * object_.functions.size()));
    for (const Function& function : object_.functions) {
      visit_with_targets(function.symbol);
      for (const SymbolId id : function.funcdata) visit(id);
      for (const uint32_t file : function.files) visit(object_.files[file]);
      result_.undefined.insert(result_.undefined.end(), 2, SymbolId::None);
      visit_with_targets(function.unwind_info);
    }
    for (const SymbolId id : object_.data) visit_with_targets(id);
  }

 private:
  void define(SymbolId id) {
    const Symbol& symbol = object_[id];
    const auto add = [&](List list, std::vector<SymbolId>& members) {
      const size_t before = list == List::Hashed ? result_.first_pc_table.back() : 0;
      result_.references[std::to_underlying(id)] = {list, static_cast<uint32_t>(before + members.size())};
      members.push_back(id);
    };
    if (symbol.is_content_addressed) {
      const bool is_own_hash = symbol.size <= sizeof(uint64_t) && !is_pointer_map(symbol);
      is_own_hash ? add(List::ShortHashed, result_.short_hashed) : add(List::Hashed, result_.hashed);
    } else if (symbol.is_static && !symbol.is_duplicate_ok && !object_.links_to_shared_libraries) {
      add(List::Own, result_.own);
    } else {
      add(List::Named, result_.named);
    }
  }

  void visit_with_targets(SymbolId id) {
    visit(id);
    for (const Relocation& relocation : object_[id].relocations) visit(relocation.target);
  }

  void visit(SymbolId id) {
    if (is_seen_[std::to_underlying(id)]) return;
    is_seen_[std::to_underlying(id)] = true;
    Reference& reference = result_.references[std::to_underlying(id)];
    if (reference.list == List::None) {
      const Symbol& symbol = object_[id];
      const auto builtin = release_.builtin_number(symbol.name, symbol.abi);
      if (builtin && !object_.links_to_shared_libraries) {
        reference = {List::Builtin, *builtin};
        return;
      }
      reference = {List::Named, static_cast<uint32_t>(result_.named.size() + result_.undefined.size())};
      result_.undefined.push_back(id);
    }
    result_.in_name_order.push_back(id);
  }

  const Object& object_;
  const Release& release_;
  Numbering& result_;
  std::vector<bool> is_seen_;
};

}  // namespace

Numbering::Numbering(const Object& object, const Release& release) {
  Numberer numberer(object, release, *this);
  numberer.number_definitions();
  numberer.number_references();
}

}  // namespace nine::goobj
