#include "assemble/listing.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "goobj/conventions.h"
#include "goobj/kinds.h"
#include "syntax/printer.h"

namespace nine {
namespace {

constexpr size_t kBytesPerRow = 16;

template <class Format, class... Arguments>
void append(std::string& out, const Format& format, const Arguments&... arguments) {
  std::array<char, 96> text;  // NOLINT(*-member-init): only written.
  out.append(text.data(), fmt::format_to(text.data(), format, arguments...));
}

void print_row(std::string& out, size_t offset, ByteView row) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::array<char, (4 * kBytesPerRow) + 2> text{};
  text.fill(' ');
  char* characters = &text[(3 * kBytesPerRow) + 2];
  for (size_t i = 0; i < row.size(); ++i) {
    text[(3 * i) + 1] = kHex[row[i] >> 4];
    text[(3 * i) + 2] = kHex[row[i] & 15];
    *characters++ = row[i] >= ' ' && row[i] <= '~' ? static_cast<char>(row[i]) : '.';
  }
  append(out, FMT_COMPILE("\t0x{:04x}"), offset);
  out.append(text.data(), characters).push_back('\n');
}

}  // namespace

void Listing::add_function(const Code& code) {
  std::string& out = scratch_;
  out.clear();
  for (size_t step = 0; const Statement& statement : code.trace->statements) {
    if (statement.mnemonic == Mnemonic::Text) {
      statement[1].value = code.facts.flags;
      if (code.trace->statements.size() > 1) statement[2].value = code.facts.frame_size;
    }
    for (Operand& operand : statement.operands()) {
      if (operand.kind == OperandKind::Branch) operand.value = code.steps[code.step_of(operand.target())].pc;
    }
    const uint32_t pc = code.steps[step++].pc;
    append(out, FMT_COMPILE("\t0x{:04x} {:05} ("), pc, pc);
    print_place(out, statement.place);
    print_statement(out += ")\t", statement, names_);
    out += '\n';
  }
  print_contents(out, code.bytes, code.relocations);
  bodies_.emplace_back(text_.copy(out));
}

void Listing::print_place(std::string& out, const Place& place) const {
  const Origin& origin = files_.origin(place.origin);
  append(out += origin.name, FMT_COMPILE(":{}"), static_cast<uint32_t>(origin.recorded_line(place.line)));
  if (origin.outer_name.empty()) return;
  append(out.append("[").append(origin.outer_name), FMT_COMPILE(":{}]"),
         std::min(place.line, Origin::kLastLine));
}

void Listing::write(const goobj::Numbering& numbering, Output& output) const {
  std::string text;
  const auto pass_on = [&] {
    output.append(text);
    text.clear();
  };
  for (size_t i = 0; i < object_.functions.size(); ++i) {
    print_head(text, object_.functions[i].symbol, &object_.functions[i], numbering);
    pass_on();
    output.append(std::string_view(bodies_[i].data(), bodies_[i].size()));
  }
  for (const goobj::SymbolId id : object_.data) {
    print_head(text, id, nullptr, numbering);
    print_contents(text, object_[id].data, object_[id].relocations);
    pass_on();
  }
  if (detail_ < 2) return;
  auto placeholder = numbering.undefined.begin();
  for (const goobj::Function& function : object_.functions) {
    placeholder = std::find(placeholder, numbering.undefined.end(), goobj::SymbolId::None);
    const auto number =
        static_cast<uint32_t>(numbering.named.size() + (placeholder - numbering.undefined.begin()));
    print_debug_symbol(text, function, goobj::SymbolKind::DwarfLines, function.debug_lines, number);
    print_debug_symbol(text, function, goobj::SymbolKind::DwarfFunction, function.debug_info, number + 1);
    pass_on();
    placeholder += 2;
  }
}

void Listing::print_head(std::string& out, goobj::SymbolId id, const goobj::Function* function,
                         const goobj::Numbering& numbering) const {
  const goobj::Symbol& symbol = object_[id];
  print_name(out, symbol.name, symbol.abi, numbering[id]);
  out.append(goobj::name_of(goobj::recorded_kind(symbol, object_.package))).push_back(' ');
  if (symbol.is_static) out += "static ";
  if (symbol.is_duplicate_ok) out += "dupok ";
  if (symbol.is_no_split) out += "nosplit ";
  if (function != nullptr) out += function->is_top_frame ? "topframe asm " : "asm ";
  out += fmt::format("size={}", symbol.size);
  const std::string alignment = fmt::format(" align={:#x}", symbol.alignment);
  if (release_.lists_alignment_of_data) out += alignment;
  if (function != nullptr) {
    out +=
        fmt::format(" args={:#x} locals={:#x} funcid={:#x}", static_cast<uint64_t>(function->argument_size),
                    static_cast<uint64_t>(function->frame_size), function->id);
    if (!release_.lists_alignment_of_data) out += alignment;
    if (symbol.is_leaf) out += " leaf";
  }
  out += '\n';
}

void Listing::print_debug_symbol(std::string& out, const goobj::Function& function, goobj::SymbolKind kind,
                                 const goobj::DebugSymbol& symbol, uint32_t number) const {
  print_name(out += "aux for ", object_[function.symbol].name, Abi::Abi0, {goobj::List::Named, number});
  out += fmt::format("{} size={}{}\n", goobj::name_of(kind), symbol.data.size(),
                     release_.lists_alignment_of_data ? " align=0x0" : "");
  print_contents(out, symbol.data, symbol.relocations);
}

void Listing::print_name(std::string& out, std::string_view name, Abi abi, goobj::Reference reference) const {
  out += name;
  if (detail_ > 1) out += fmt::format("<{}>", std::to_underlying(abi));
  if (detail_ > 2) out += fmt::format("<idx {} {}>", std::to_underlying(reference.list), reference.index);
  out += ' ';
}

void Listing::print_contents(std::string& out, ByteView data,
                             std::span<const goobj::Relocation> relocations) const {
  for (size_t at = 0; at < data.size(); at += kBytesPerRow)
    print_row(out, at, data.subspan(at, std::min(kBytesPerRow, data.size() - at)));
  for (const goobj::Relocation& relocation : relocations) {
    append(out, FMT_COMPILE("\trel {}+{} t={} "), relocation.offset, relocation.size,
           goobj::name_of(relocation.kind));
    if (relocation.target != goobj::SymbolId::None) {
      out += object_[relocation.target].name;
      if (detail_ > 1) out += fmt::format("<{}>", std::to_underlying(object_[relocation.target].abi));
    } else if (relocation.kind == goobj::RelocationKind::TlsLocalExec) {
      out += "TLS";
    }
    append(out, FMT_COMPILE("+{}\n"), relocation.addend);
  }
}

}  // namespace nine
