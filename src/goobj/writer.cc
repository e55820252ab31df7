// After a line of text, an object is a header with the offsets of nineteen blocks, the strings,
// and then the blocks. Most of them hold one record for each defined symbol, in the order of
// Numbering's lists.

#include "goobj/writer.h"

#include <tsl/robin_map.h>

#include <array>
#include <bit>

#include "goobj/content_hash.h"
#include "goobj/conventions.h"
#include "goobj/kinds.h"

namespace nine::goobj {
namespace {

using namespace std::string_view_literals;
using Part = Entry::Part;

constexpr std::string_view kMagic = "\0go120ld"sv;
constexpr size_t kBlockCount = 19;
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

class Writer {
 public:
  Writer(const Object& object, const Numbering& numbering, const Platform& platform)
      : object_(object), numbering_(numbering), platform_(platform), release_(*platform.release) {}

  Image write() && {
    describe_functions();
    write_header();
    write_strings();
    begin_block();  // Imported packages.
    begin_block();  // Referenced packages, of which the first is a placeholder.
    put_string({});
    begin_block();
    for (const SourceName& file : object_.files) put_string(add_string(file.path));
    write_symbols();
    write_hashes();
    write_index([this](const Entry& entry) { return relocations_of(entry).size(); });
    write_index([this](const Entry& entry) { return aux_count(entry); });
    write_index([this](const Entry& entry) { return data_of(entry).size(); });
    write_relocations();
    write_aux();
    write_data();
    return std::move(image_);
  }

 private:
  struct StringRef {
    uint32_t size = 0;
    uint32_t offset = 0;
  };

  uint32_t offset() const { return static_cast<uint32_t>(out_.size() - start_); }
  void begin_block(size_t unwritten = 0) {
    store(&out_[block_offsets_ + (4 * blocks_begun_++)], static_cast<uint32_t>(offset() + unwritten));
  }

  void for_each_definition(const auto& visit) const {
    for (const auto* list :
         {&numbering_.own, &numbering_.short_hashed, &numbering_.hashed, &numbering_.named}) {
      for (const Entry& entry : *list) visit(entry);
    }
  }

  void describe_functions() {
    constexpr unsigned kIsAssembly = 4;
    Bytes& out = function_infos_;
    for (const Function& function : object_.functions) {
      info_starts_.push_back(static_cast<uint32_t>(out.size()));
      put<int32_t>(out, function.argument_size);
      put<int32_t>(out, function.frame_size);
      put<uint32_t>(out,
                    function.id | (when(function.is_top_frame, 1) | when(function.writes_sp, 2) | kIsAssembly)
                                      << 8);
      put<int32_t>(out, function.start_line);
      put<uint32_t>(out, static_cast<uint32_t>(function.files.size()));
      for (const uint32_t file : function.files) put<uint32_t>(out, file);
      put<uint32_t>(out, 0);  // Inlined calls.
    }
    info_starts_.push_back(static_cast<uint32_t>(out.size()));
  }

  void write_header() {
    constexpr unsigned kFromAssembly = 4;
    out_.append(bytes_of(platform_.header_line));
    out_.append(bytes_of("\n!\n"));
    start_ = out_.size();
    out_.append(bytes_of(kMagic));
    put<uint64_t>(out_, 0);  // The fingerprint.
    put<uint32_t>(out_, when(object_.is_shared, 1) | kFromAssembly |
                            when(object_.package == kUnlinkablePackage, 8) |
                            when(object_.is_standard_library, 16));
    block_offsets_ = out_.size();
    out_.extend(4 * kBlockCount);
  }

  void write_strings() {
    empty_string_ = offset();
    names_.resize(object_.symbols.size());
    strings_.reserve(numbering_.in_name_order.size() + object_.files.size());
    for (const SymbolId id : numbering_.in_name_order)
      names_[std::to_underlying(id)] = add_string(object_[id].name);
    for (const SourceName& file : object_.files) add_string(file.path);
  }

  StringRef add_string(std::string_view text) {
    const auto [slot, is_new] = strings_.try_emplace(text, offset());
    if (is_new) out_.append(bytes_of(text));
    return {static_cast<uint32_t>(text.size()), slot->second};
  }

  void put_string(StringRef text) {
    put<uint32_t>(out_, text.size);
    put<uint32_t>(out_, text.size == 0 ? empty_string_ : text.offset);
  }

  void put_reference(Reference reference) {
    put<uint32_t>(out_, std::to_underlying(reference.list));
    put<uint32_t>(out_, reference.index);
  }

  void write_symbols() {
    for (const auto* list : {&numbering_.own, &numbering_.short_hashed, &numbering_.hashed, &numbering_.named,
                             &numbering_.undefined}) {
      begin_block();
      for (const Entry& entry : *list)
        entry.part == Part::Symbol ? put_symbol(entry.symbol) : put_nameless(entry);
    }
    begin_block();  // Flags of other packages' symbols.
  }

  void put_symbol(SymbolId id) {
    const Symbol& symbol = object_[id];
    const bool is_linkname =
        release_.marks_all_names_as_linknames || symbol.is_linkname || symbol.name == "main.main";
    const bool is_dictionary = symbol.name.starts_with(object_.package) &&
                               symbol.name.substr(object_.package.size()).starts_with("..dict");
    put_string(names_[std::to_underlying(id)]);
    put<uint16_t>(out_, symbol.is_static ? kStaticAbi : std::to_underlying(symbol.abi));
    out_.push_back(std::to_underlying(recorded_kind(symbol, object_.package)));
    put_low_bytes(out_,
                  when(symbol.is_duplicate_ok, 1) | when(symbol.is_local, 2) | when(symbol.is_leaf, 8) |
                      when(symbol.is_no_split, 16) | when(symbol.is_reflect_method, 32),
                  1);
    put_low_bytes(out_,
                  when(is_dictionary, 4) | when(symbol.is_package_init, 8) | when(is_linkname, 16) |
                      when(symbol.is_abi_wrapper, release_.abi_wrapper_flag),
                  1);
    put<uint32_t>(out_, symbol.size);
    put<uint32_t>(out_, symbol.alignment);
  }

  void put_nameless(const Entry& entry) {
    constexpr std::array kKinds = {SymbolKind::Undefined, SymbolKind::Data, SymbolKind::DwarfLines,
                                   SymbolKind::DwarfFunction, SymbolKind::ReadOnly};
    const auto size = static_cast<uint32_t>(data_of(entry).size());
    put_string({});
    put<uint16_t>(out_, 0);
    put_low_bytes(out_, std::to_underlying(kKinds[std::to_underlying(entry.part)]), 3);
    put<uint32_t>(out_, size);
    const uint32_t natural_alignment = size == 0 ? 0 : 1U << std::countr_zero(size | 8);
    put<uint32_t>(
        out_, when(entry.part == Part::PcTable, release_.aligns_pc_tables_by_size ? natural_alignment : 1));
  }

  void write_hashes() {
    begin_block();
    for (const Entry& entry : numbering_.short_hashed) {
      const size_t end = out_.size() + sizeof(uint64_t);
      out_.append(data_of(entry));
      out_.pad_to(end);
    }
    begin_block();
    ContentHasher hasher(object_, release_);
    for (const Entry& entry : numbering_.hashed) {
      out_.append(entry.part == Part::PcTable ? hasher.hash_pc_table(data_of(entry))
                                              : hasher.hash_symbol(object_[entry.symbol]));
    }
  }

  // Where each symbol's share of a later block starts, and where the last one ends.
  void write_index(const auto& count) {
    begin_block();
    uint32_t total = 0;
    for_each_definition(
        [&](const Entry& entry) { put<uint32_t>(out_, std::exchange(total, total + count(entry))); });
    put<uint32_t>(out_, total);
  }

  void write_relocations() {
    begin_block();
    for_each_definition([this](const Entry& entry) {
      for (const Relocation& relocation : relocations_of(entry)) {
        put<uint32_t>(out_, relocation.offset);
        out_.push_back(relocation.size);
        put<uint16_t>(out_, relocation_number(relocation.kind, release_));
        put<int64_t>(out_, relocation.addend);
        put_reference(numbering_[relocation.target]);
      }
    });
  }

  void for_each_aux(const Entry& entry, const auto& visit) const {
    if (entry.part != Part::Symbol || entry.function == Entry::kNoFunction) return;
    const Function& function = object_.functions[entry.function];
    const uint32_t info = numbering_.first_function_info + (3 * entry.function);
    visit(Aux::FunctionInfo, Reference{List::Own, info});
    for (const SymbolId id : function.funcdata) visit(Aux::FuncData, numbering_[id]);
    visit(Aux::DebugInfo, Reference{List::Own, info + 2});
    visit(Aux::DebugLines, Reference{List::Own, info + 1});
    const auto table = [&](uint32_t number) {
      return Reference{List::Hashed, numbering_.first_pc_table[entry.function] + number};
    };
    for (uint32_t number = 0; number < Function::kFixedTables; ++number) {
      visit(static_cast<Aux>(std::to_underlying(Aux::FirstPcTable) + number), table(number));
    }
    if (function.unwind_info != SymbolId::None) visit(Aux::Unwind, numbering_[function.unwind_info]);
    for (uint32_t number = Function::kFixedTables; number < function.pc_tables.size(); ++number)
      visit(Aux::PcData, table(number));
  }

  size_t aux_count(const Entry& entry) const {
    size_t count = 0;
    for_each_aux(entry, [&](Aux, Reference) { ++count; });
    return count;
  }

  void write_aux() {
    begin_block();
    for_each_definition([this](const Entry& entry) {
      for_each_aux(entry, [this](Aux kind, Reference target) {
        out_.push_back(std::to_underlying(kind));
        put_reference(target);
      });
    });
  }

  // Small data joins the head. Only for long runs is a piece of their own cheaper than a copy.
  void write_data() {
    constexpr size_t kLongRun = 256;
    begin_block();
    std::vector<std::pair<size_t, ByteView>> long_runs;
    size_t unwritten = 0;
    for_each_definition([&](const Entry& entry) {
      const ByteView data = data_of(entry);
      if (data.size() < kLongRun || entry.part == Part::FunctionInfo) {
        out_.append(data);
        return;
      }
      long_runs.emplace_back(out_.size(), data);
      unwritten += data.size();
    });
    begin_block(unwritten);  // Names of other packages' symbols.
    begin_block(unwritten);  // The end.

    size_t from = 0;
    for (const auto& [to, data] : long_runs) {
      image_.pieces.push_back(ByteView(out_).subspan(from, to - from));
      image_.pieces.push_back(data);
      from = to;
    }
    image_.pieces.push_back(ByteView(out_).subspan(from));
  }

  ByteView data_of(const Entry& entry) const {
    switch (entry.part) {
      case Part::Symbol: return object_[entry.symbol].data;
      case Part::DebugLines: return object_.functions[entry.function].debug_lines.data;
      case Part::DebugInfo: return object_.functions[entry.function].debug_info.data;
      case Part::PcTable: return object_.functions[entry.function].pc_tables[entry.table];
      case Part::FunctionInfo: break;
    }
    const uint32_t start = info_starts_[entry.function];
    return ByteView(function_infos_).subspan(start, info_starts_[entry.function + 1] - start);
  }

  std::span<const Relocation> relocations_of(const Entry& entry) const {
    switch (entry.part) {
      case Part::Symbol: return object_[entry.symbol].relocations;
      case Part::DebugLines: return object_.functions[entry.function].debug_lines.relocations;
      case Part::DebugInfo: return object_.functions[entry.function].debug_info.relocations;
      default: return {};
    }
  }

  const Object& object_;
  const Numbering& numbering_;
  const Platform& platform_;
  const Release& release_;
  Image image_;
  Bytes& out_ = image_.head;
  size_t start_ = 0;
  size_t block_offsets_ = 0;
  size_t blocks_begun_ = 0;
  uint32_t empty_string_ = 0;
  Bytes function_infos_;
  std::vector<uint32_t> info_starts_;
  std::vector<StringRef> names_;
  tsl::robin_map<std::string_view, uint32_t> strings_;
};

}  // namespace

Image write_object(const Object& object, const Numbering& numbering, const Platform& platform) {
  return Writer(object, numbering, platform).write();
}

}  // namespace nine::goobj
