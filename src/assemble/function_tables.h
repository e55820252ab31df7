// Stores a function's code in the object, with the tables that the runtime and debuggers need.
#pragma once

#include <cstdint>
#include <vector>

#include "assemble/file_table.h"
#include "goobj/object.h"
#include "release/platform.h"
#include "target/code.h"
#include "target/target.h"

namespace nine {

class FunctionTables {
 public:
  FunctionTables(const Platform& platform, const Target& target, const FileTable& files,
                 goobj::Object& object)
      : files_(files),
        object_(object),
        unit_shift_(target.instruction_shift),
        is_dwarf5_(platform.has_experiment("dwarf5")) {}

  void add(goobj::SymbolId id, const Place& text, const Code& code);

 private:
  void define_symbol(goobj::Symbol& symbol, const Code& code) const;
  void add_line_tables(goobj::Function& function, const Code& code);
  void add_pcdata_tables(const Code& code);
  ByteView write_table(const Code& code, int32_t initial, std::span<const Change> changes);

  const FileTable& files_;
  goobj::Object& object_;
  int unit_shift_;
  bool is_dwarf5_;

  // Kept between functions for their memory.
  std::vector<ByteView> tables_;
  std::vector<uint32_t> used_files_;
  Buffer<Change> changes_;
  Bytes scratch_;
  Bytes line_program_;
};

}  // namespace nine
