// After a line of text, an object is a header with the offsets of nineteen blocks, the strings,
// and then the blocks. Most of them hold one record for each defined symbol, in the order of
// Numbering's lists.

#include "goobj/writer.h"

#include <array>
#include <bit>

#include "goobj/content_hash.h"
#include "goobj/conventions.h"
#include "goobj/kinds.h"

namespace nine::goobj {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMagic = "\0go120ld"sv;
constexpr size_t kBlockCount = 19;
constexpr size_t kHeaderSize = kMagic.size() + 8 + 4 + (4 * kBlockCount);
constexpr size_t kStringSize = 8;
constexpr size_t kSymbolSize = 21;
constexpr size_t kRelocationSize = 23;
constexpr size_t kAuxSize = 9;
constexpr size_t kNamelessOwnSymbols = 3;  // For each function.
constexpr uint16_t kStaticAbi = 0xffff;

enum class Aux : uint8_t {
  FunctionInfo = 1,
  FuncData = 2,
  DebugInfo = 3,
  DebugLines = 6,
  FirstPcTable = 7,
  PcData = 11,
  Unwind = 14
};

constexpr unsigned when(bool condition, unsigned bits) { return condition ? bits : 0; }

// What the blocks hold of one defined symbol, with or without a name.
struct Definition {
  ByteView data;
  std::span<const Relocation> relocations{};
  const Function* function = nullptr;

  size_t aux_count() const {
    if (function == nullptr) return 0;
    return kNamelessOwnSymbols + function->funcdata.size() + function->pc_tables.size() +
           when(function->unwind_info != SymbolId::None, 1);
  }
};

class Writer {
 public:
  Writer(const Object& object, const Numbering& numbering, const Platform& platform, Output& out)
      : object_(object), numbering_(numbering), platform_(platform), release_(*platform.release), out_(out) {}

  void write() {
    write_header(place_strings());
    for (const SymbolId id : string_order_) out_.append(object_[id].name);
    put_string(SymbolId::None);  // The list of packages starts with a placeholder.
    for (const SymbolId file : object_.files) put_string(file);
    write_symbols();
    write_hashes();
    write_index([](const Definition& each) { return each.relocations.size(); });
    write_index([](const Definition& each) { return each.aux_count(); });
    write_index([](const Definition& each) { return each.data.size(); });
    for_each_definition([this](const Definition& each) { write_relocations(each.relocations); });
    for_each_definition([this](const Definition& each) { write_aux(each.function); });
    for_each_definition([this](const Definition& each) { out_.append(each.data); });
  }

 private:
  void for_each_definition(const auto& visit) const {
    const auto visit_named = [&](const std::vector<SymbolId>& list) {
      for (const SymbolId id : list) {
        const Symbol& symbol = object_[id];
        visit({symbol.data, symbol.relocations,
               symbol.kind == SymbolKind::Text ? &object_.functions[symbol.function] : nullptr});
      }
    };
    visit_named(numbering_.own);
    for (const Function& function : object_.functions) {
      visit({function.info});
      visit({function.debug_lines.data, function.debug_lines.relocations});
      visit({function.debug_info.data, function.debug_info.relocations});
    }
    visit_named(numbering_.short_hashed);
    for (const Function& function : object_.functions) {
      for (const ByteView table : function.pc_tables) visit({table});
    }
    visit_named(numbering_.hashed);
    visit_named(numbering_.named);
  }

  // Gives each name its offset, and the offset after the last.
  size_t place_strings() {
    size_t offset = kHeaderSize;
    string_offsets_.resize(object_.symbols.size());
    string_offsets_[0] = kHeaderSize;
    string_order_.reserve(numbering_.in_name_order.size() + object_.files.size());
    for (const std::vector<SymbolId>* list : {&numbering_.in_name_order, &object_.files}) {
      for (const SymbolId id : *list) {
        uint32_t& place = string_offsets_[std::to_underlying(object_[id].first_of_name)];
        if (place != 0) continue;
        place = static_cast<uint32_t>(std::exchange(offset, offset + object_[id].name.size()));
        string_order_.push_back(id);
      }
    }
    return offset;
  }

  std::array<size_t, kBlockCount> block_sizes() const {
    size_t definitions = 0;
    size_t relocations = 0;
    size_t aux = 0;
    size_t data = 0;
    for_each_definition([&](const Definition& each) {
      ++definitions;
      relocations += each.relocations.size();
      aux += each.aux_count();
      data += each.data.size();
    });
    const size_t hashed = numbering_.first_pc_table.back() + numbering_.hashed.size();
    const size_t index = 4 * (definitions + 1);
    return {
        0,  // Imports.
        kStringSize,
        kStringSize * object_.files.size(),
        kSymbolSize * (numbering_.own.size() + (kNamelessOwnSymbols * object_.functions.size())),
        kSymbolSize * numbering_.short_hashed.size(),
        kSymbolSize * hashed,
        kSymbolSize * numbering_.named.size(),
        kSymbolSize * numbering_.undefined.size(),
        0,  // Flags of other packages' symbols.
        sizeof(uint64_t) * numbering_.short_hashed.size(),
        sizeof(ContentHash) * hashed,
        index,
        index,
        index,
        kRelocationSize * relocations,
        kAuxSize * aux,
        data,
        0,  // Names of other packages' symbols.
        0,  // The end.
    };
  }

  void write_header(size_t offset) {
    constexpr unsigned kFromAssembly = 4;
    out_.append(platform_.header_line);
    out_.append("\n!\n");
    out_.append(kMagic);
    out_.put<uint64_t>(0);  // The fingerprint.
    out_.put<uint32_t>(when(object_.is_shared, 1) | kFromAssembly |
                       when(object_.package == kUnlinkablePackage, 8) |
                       when(object_.is_standard_library, 16));
    for (const size_t size : block_sizes())
      out_.put<uint32_t>(static_cast<uint32_t>(std::exchange(offset, offset + size)));
  }

  void put_string(SymbolId id) {
    out_.put<uint32_t>(static_cast<uint32_t>(object_[id].name.size()));
    out_.put<uint32_t>(string_offsets_[std::to_underlying(object_[id].first_of_name)]);
  }

  void put_reference(Reference reference) {
    out_.put<uint64_t>(std::to_underlying(reference.list) | uint64_t{reference.index} << 32);
  }

  void write_symbols() {
    const auto put_all = [this](const std::vector<SymbolId>& list) {
      for (const SymbolId id : list) put_symbol(id);
    };
    const auto put_debug_symbols = [this](const Function& function) {
      put_nameless(SymbolKind::DwarfLines, function.debug_lines.data.size());
      put_nameless(SymbolKind::DwarfFunction, function.debug_info.data.size());
    };
    put_all(numbering_.own);
    for (const Function& function : object_.functions) {
      put_nameless(SymbolKind::Data, function.info.size());
      put_debug_symbols(function);
    }
    put_all(numbering_.short_hashed);
    for (const Function& function : object_.functions) {
      for (const ByteView table : function.pc_tables)
        put_nameless(SymbolKind::ReadOnly, table.size(), pc_table_alignment(table.size()));
    }
    put_all(numbering_.hashed);
    put_all(numbering_.named);
    for (size_t i = 0, function = 0; i < numbering_.undefined.size(); ++i) {
      if (numbering_.undefined[i] != SymbolId::None) {
        put_symbol(numbering_.undefined[i]);
      } else {
        put_debug_symbols(object_.functions[function++]);
        ++i;
      }
    }
  }

  uint32_t pc_table_alignment(size_t size) const {
    if (!release_.aligns_pc_tables_by_size) return 1;
    return size == 0 ? 0 : 1U << std::countr_zero(size | 8);
  }

  void put_symbol(SymbolId id) {
    const Symbol& symbol = object_[id];
    const bool is_linkname =
        release_.marks_all_names_as_linknames || symbol.is_linkname || symbol.name == "main.main";
    const bool is_dictionary =
        symbol.name.substr(std::min(object_.package.size(), symbol.name.size())).starts_with("..dict") &&
        symbol.name.starts_with(object_.package);
    put_string(id);
    out_.put<uint16_t>(symbol.is_static ? kStaticAbi : std::to_underlying(symbol.abi));
    out_.put<uint8_t>(std::to_underlying(recorded_kind(symbol, object_.package)));
    out_.put<uint8_t>(when(symbol.is_duplicate_ok, 1) | when(symbol.is_local, 2) | when(symbol.is_leaf, 8) |
                      when(symbol.is_no_split, 16) | when(symbol.is_reflect_method, 32));
    out_.put<uint8_t>(when(is_dictionary, 4) | when(symbol.is_package_init, 8) | when(is_linkname, 16) |
                      when(symbol.is_abi_wrapper, release_.abi_wrapper_flag));
    out_.put<uint64_t>(symbol.size | uint64_t{symbol.alignment} << 32);
  }

  void put_nameless(SymbolKind kind, size_t size, uint32_t alignment = 0) {
    out_.put<uint64_t>(uint64_t{kHeaderSize} << 32);
    out_.put<uint32_t>(std::to_underlying(kind) << 16);  // After the ABI, and before the flags.
    out_.put<uint8_t>(0);
    out_.put<uint64_t>(size | uint64_t{alignment} << 32);
  }

  void write_hashes() {
    for (const SymbolId id : numbering_.short_hashed) {
      std::array<uint8_t, sizeof(uint64_t)> padded{};
      std::ranges::copy(object_[id].data, padded.begin());
      out_.append(padded);
    }
    ContentHasher hasher(object_, release_);
    for (const Function& function : object_.functions) {
      for (const ByteView table : function.pc_tables) out_.append(hasher.hash_pc_table(table));
    }
    for (const SymbolId id : numbering_.hashed) out_.append(hasher.hash_symbol(object_[id]));
  }

  // Where each symbol's share of a later block starts, and where the last one ends.
  void write_index(const auto& count) {
    size_t total = 0;
    for_each_definition([&](const Definition& each) {
      out_.put<uint32_t>(static_cast<uint32_t>(std::exchange(total, total + count(each))));
    });
    out_.put<uint32_t>(static_cast<uint32_t>(total));
  }

  void write_relocations(std::span<const Relocation> relocations) {
    for (const Relocation& relocation : relocations) {
      out_.put<uint32_t>(relocation.offset);
      out_.put<uint8_t>(relocation.size);
      out_.put<uint16_t>(relocation_number(relocation.kind, release_));
      out_.put<int64_t>(relocation.addend);
      put_reference(numbering_[relocation.target]);
    }
  }

  void write_aux(const Function* function) {
    if (function == nullptr) return;
    const auto put = [this](Aux kind, Reference target) {
      out_.put<uint8_t>(std::to_underlying(kind));
      put_reference(target);
    };
    const auto number = static_cast<size_t>(function - object_.functions.data());
    const auto info = static_cast<uint32_t>(numbering_.own.size() + (kNamelessOwnSymbols * number));
    const auto table = [&](uint32_t which) {
      return Reference{List::Hashed, numbering_.first_pc_table[number] + which};
    };
    put(Aux::FunctionInfo, {List::Own, info});
    for (const SymbolId id : function->funcdata) put(Aux::FuncData, numbering_[id]);
    put(Aux::DebugInfo, {List::Own, info + 2});
    put(Aux::DebugLines, {List::Own, info + 1});
    for (uint32_t which = 0; which < Function::kFixedTables; ++which)
      put(static_cast<Aux>(std::to_underlying(Aux::FirstPcTable) + which), table(which));
    if (function->unwind_info != SymbolId::None) put(Aux::Unwind, numbering_[function->unwind_info]);
    for (uint32_t which = Function::kFixedTables; which < function->pc_tables.size(); ++which)
      put(Aux::PcData, table(which));
  }

  const Object& object_;
  const Numbering& numbering_;
  const Platform& platform_;
  const Release& release_;
  Output& out_;
  std::vector<uint32_t> string_offsets_;  // By the first symbol of each name.
  std::vector<SymbolId> string_order_;
};

}  // namespace

void write_object(const Object& object, const Numbering& numbering, const Platform& platform, Output& out) {
  Writer(object, numbering, platform, out).write();
}

}  // namespace nine::goobj
