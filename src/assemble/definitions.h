// Declares symbols, and stores what DATA and GLOBL say.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "goobj/object.h"
#include "support/buffer.h"
#include "syntax/statement.h"
#include "target/target.h"

namespace nine {

class Definitions {
 public:
  Definitions(const TargetContext& context, goobj::Object& object) : context_(context), object_(object) {}

  // All of these throw a Problem for a wrong statement.
  goobj::SymbolId declare_function(const Statement& text);
  void declare_variable(const Statement& globl);
  void add_data(const Statement& data, std::string_view string);

  // Counts bytes of code or data against the limit.
  void count_bytes(size_t count, Location where);

  // The symbol for NO_LOCAL_POINTERS.
  NameId empty_pointer_map();

  void finish_file();

 private:
  struct Record {
    Location declared_at = Location::None;
    Location last_data = Location::None;
    uint32_t end = 0;       // Of this file's last DATA.
    uint32_t contents = 0;  // An index into `contents_`, from 1.
  };

  // The data of a symbol that may still grow.
  struct Contents {
    goobj::SymbolId symbol{};
    bool is_revisited = false;
    Bytes bytes{};
    Buffer<goobj::Relocation> relocations{};
  };

  Record& record_of(goobj::SymbolId id);
  Contents& contents_of(goobj::SymbolId id);
  bool put_away_last_contents();
  goobj::SymbolId declare(const Operand& name);
  uint8_t* reserve(const Statement& data, goobj::SymbolId id);
  void store_address(const Statement& data, goobj::SymbolId id);

  TargetContext context_;
  goobj::Object& object_;
  Buffer<Record> records_;  // By SymbolId.
  std::vector<Contents> contents_;
  size_t total_bytes_ = 0;
  NameId empty_pointer_map_ = NameId::None;
};

}  // namespace nine
