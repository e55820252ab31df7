// The output of -S, in Go's format to the letter.
#pragma once

#include <string>
#include <vector>

#include "assemble/file_table.h"
#include "goobj/numbering.h"
#include "goobj/object.h"
#include "release/release.h"
#include "support/output.h"
#include "syntax/names.h"
#include "target/code.h"

namespace nine {

class Listing {
 public:
  // `detail` is how often -S was given: 2 adds ABIs and the DWARF symbols, and 3 the symbols' numbers.
  Listing(int detail, const Release& release, const Names& names, const FileTable& files,
          const goobj::Object& object)
      : detail_(detail), release_(release), names_(names), files_(files), object_(object) {}

  // Call this for each function of the object, in order.
  void add_function(const Code& code);

  void write(const goobj::Numbering& numbering, Output& output) const;

 private:
  void print_place(std::string& out, const Place& place) const;
  void print_head(std::string& out, goobj::SymbolId id, const goobj::Function* function,
                  const goobj::Numbering& numbering) const;
  void print_debug_symbol(std::string& out, const goobj::Function& function, goobj::SymbolKind kind,
                          const goobj::DebugSymbol& symbol, uint32_t number) const;
  void print_name(std::string& out, std::string_view name, Abi abi, goobj::Reference reference) const;
  void print_contents(std::string& out, ByteView data, std::span<const goobj::Relocation> relocations) const;

  int detail_;
  const Release& release_;
  const Names& names_;
  const FileTable& files_;
  const goobj::Object& object_;
  std::vector<std::span<const char>> bodies_;  // Of each function: all but its first line.
  Arena<char> text_;
  std::string scratch_;
};

}  // namespace nine
