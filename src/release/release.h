// All that differs between Go releases. No other code compares versions: it reads these fields.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace nine {

enum class Abi : uint8_t { Abi0, Internal };

// A runtime symbol that objects refer to by number.
struct Builtin {
  std::string_view name;
  Abi abi;
  uint32_t number;
};

enum class ResponseFileSyntax : uint8_t { ArgumentPerLine, Quoted };

struct Release {
  std::string_view name;

  // The command line.
  ResponseFileSyntax response_files;
  bool has_std_flag;
  bool lists_alignment_of_data;  // -S shows align= for every symbol, not only for functions.

  // The language.
  std::span<const std::string_view>
      abi_packages;                // These may write <ABIInternal>, and see GOEXPERIMENT_ macros.
  bool shortens_small_moves;       // amd64: MOVQ $1, AX is a 32-bit move.
  bool returns_through_registers;  // amd64: RET AX is the epilogue and a jump.

  // The object file.
  std::span<const Builtin> builtins;
  uint16_t pe_image_offset_relocation;
  uint16_t dwarf_text_index_relocation;
  uint8_t abi_wrapper_flag;
  bool marks_all_names_as_linknames;
  bool aligns_pc_tables_by_size;

  bool allows_abi_selectors(std::string_view package) const;
  std::optional<uint32_t> builtin_number(std::string_view symbol, Abi abi) const;
};

// Oldest first.
std::span<const Release> supported_releases();

// The release of a version such as go1.26.3 or go1.27rc1; null if nine does not know it.
const Release* find_release(std::string_view version);

}  // namespace nine
