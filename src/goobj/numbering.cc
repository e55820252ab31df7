#include "goobj/numbering.h"

#include "goobj/conventions.h"

namespace nine::goobj {
namespace {

using Part = Entry::Part;

class Numberer {
 public:
  Numberer(const Object& object, const Release& release, Numbering& result)
      : object_(object), release_(release), result_(result), is_seen_(object.symbols.size()) {
    result_.references.resize(object.symbols.size());
    is_seen_[0] = true;
  }

  void number_definitions() {
    result_.hashed.reserve(object_.functions.size() * Function::kFixedTables);
    for (uint32_t number = 0; const Function& function : object_.functions) {
      define(function.symbol, number);
      result_.first_pc_table.push_back(static_cast<uint32_t>(result_.hashed.size()));
      for (size_t table = 0; table < function.pc_tables.size(); ++table) {
        result_.hashed.push_back({Part::PcTable, static_cast<uint16_t>(table), number, {}});
      }
      ++number;
    }
    for (const SymbolId id : object_.data) define(id, Entry::kNoFunction);

    result_.first_function_info = static_cast<uint32_t>(result_.own.size());
    for (uint32_t number = 0; number < object_.functions.size(); ++number) {
      for (const Part part : {Part::FunctionInfo, Part::DebugLines, Part::DebugInfo})
        result_.own.push_back({part, 0, number, {}});
    }
  }

  void number_references() {
    for (uint32_t number = 0; const Function& function : object_.functions) {
      visit_with_targets(function.symbol);
      for (const SymbolId id : function.funcdata) visit(id);
      for (const uint32_t file : function.files) visit(object_.files[file].symbol);
      // Go numbers these two as references before it makes them definitions, and keeps both entries.
      for (const Part part : {Part::DebugLines, Part::DebugInfo})
        result_.undefined.push_back({part, 0, number, {}});
      visit_with_targets(function.unwind_info);
      ++number;
    }
    for (const SymbolId id : object_.data) visit_with_targets(id);
  }

 private:
  void define(SymbolId id, uint32_t function) {
    const Symbol& symbol = object_[id];
    const auto add = [&](List list, std::vector<Entry>& entries) {
      result_.references[std::to_underlying(id)] = {list, static_cast<uint32_t>(entries.size())};
      entries.push_back({Part::Symbol, 0, function, id});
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
      result_.undefined.push_back({Part::Symbol, 0, Entry::kNoFunction, id});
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
