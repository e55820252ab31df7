// What an assembler puts in a Go object, before any of it has a number or an offset.
#pragma once

#include <cstdint>

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "release/release.h"
#include "support/arena.h"
#include "support/buffer.h"
#include "support/bytes.h"

namespace nine::goobj {

enum class SymbolId : uint32_t { None };

// These have their numbers in the object. The FIPS kinds come one after their plain ones.
enum class SymbolKind : uint8_t {
  Undefined = 0,
  Text = 1,
  FipsText = 2,
  ReadOnly = 3,
  FipsReadOnly = 4,
  NoPointerData = 5,
  FipsNoPointerData = 6,
  Data = 7,
  FipsData = 8,
  Zeroed = 9,
  NoPointerZeroed = 10,
  ThreadLocal = 11,
  DwarfFunction = 14,
  DwarfLines = 20,
  WindowsUnwind = 25,
};

enum class RelocationKind : uint8_t {
  Address,
  Call,
  IndirectCall,
  PcRelative,
  TlsLocalExec,
  TlsInitialExec,
  GotPcRelative,
  PeImageOffset,
  DwarfTextIndex,
};

struct Relocation {
  uint32_t offset;
  SymbolId target;
  int64_t addend;
  uint8_t size;
  RelocationKind kind;
};

struct Symbol {
  std::string_view name;
  ByteView data{};  // May be shorter than `size`: the rest is zero.
  std::span<const Relocation> relocations{};
  SymbolId first_of_name = SymbolId::None;  // f, f<> and f<ABIInternal> share a string.
  uint32_t function = 0;                    // For Text, its index in `functions`.
  uint32_t size = 0;
  uint16_t alignment = 0;
  SymbolKind kind = SymbolKind::Undefined;
  Abi abi = Abi::Abi0;
  bool is_static : 1 = false;
  bool is_duplicate_ok : 1 = false;
  bool is_local : 1 = false;              // Never reached through the GOT.
  bool is_content_addressed : 1 = false;  // The linker merges it with its equals.
  bool is_no_split : 1 = false;
  bool is_leaf : 1 = false;
  bool is_reflect_method : 1 = false;
  bool is_abi_wrapper : 1 = false;
  bool is_package_init : 1 = false;
  bool is_linkname : 1 = false;
};

// A nameless symbol of DWARF, whose relocations all point at its function.
struct DebugSymbol {
  ByteView data;
  std::span<const Relocation> relocations;
};

struct Function {
  static constexpr size_t kFixedTables = 4;

  SymbolId symbol{};
  int32_t argument_size = 0;
  int32_t frame_size = 0;
  int32_t start_line = 0;
  uint8_t id = 0;  // Marks the few functions that the runtime treats specially.
  bool is_top_frame = false;
  bool writes_sp = false;
  SymbolId unwind_info = SymbolId::None;
  std::span<const uint32_t> files{};
  std::span<const SymbolId> funcdata{};
  std::span<const ByteView> pc_tables{};  // Stack depth, file, line and inlining; then each PCDATA table.
  ByteView info{};
  DebugSymbol debug_lines{};
  DebugSymbol debug_info{};
};

struct Object {
  std::string package;
  bool is_shared = false;
  bool is_standard_library = false;
  bool links_to_shared_libraries = false;

  Buffer<Symbol> symbols{};  // By SymbolId, after a blank one for None. Adding one moves the others.
  Buffer<Function> functions{};
  Buffer<SymbolId> data{};  // The other definitions, in order.
  // Go lists a reference to a symbol of each source file's name, which nothing uses.
  std::vector<SymbolId> files{};

  // What the spans point into.
  struct Storage {
    Arena<uint8_t> bytes;
    Arena<uint32_t> files;
    Arena<SymbolId> symbols;
    Arena<ByteView> tables;
    Arena<Relocation> relocations;
  } storage{};

  Symbol& operator[](SymbolId id) { return symbols[std::to_underlying(id)]; }
  const Symbol& operator[](SymbolId id) const { return symbols[std::to_underlying(id)]; }
};

}  // namespace nine::goobj
