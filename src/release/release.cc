#include "release/release.h"

#include <algorithm>
#include <array>

namespace nine {
namespace {

constexpr auto kGo126Builtins = std::to_array<Builtin>({
#include "release/builtins_go126.inc"
});

constexpr auto kGo127Builtins = std::to_array<Builtin>({
#include "release/builtins_go127.inc"
});

// Each release has added to the end of this list.
constexpr auto kAbiPackages = std::to_array<std::string_view>({
    "internal/bytealg",
    "internal/chacha8rand",
    "internal/runtime/startlinetest",
    "internal/runtime/syscall/linux",
    "internal/runtime/syscall/windows",
    "reflect",
    "runtime",
    "syscall",
    "internal/runtime/maps",
});

constexpr auto kReleases = std::to_array<Release>({
    {
        .name = "go1.26",
        .response_files = ResponseFileSyntax::ArgumentPerLine,
        .has_std_flag = false,
        .lists_alignment_of_data = false,
        .abi_packages = std::span(kAbiPackages).first(8),
        .shortens_small_moves = false,
        .returns_through_registers = false,
        .builtins = kGo126Builtins,
        .pe_image_offset_relocation = 98,
        .dwarf_text_index_relocation = 103,
        .abi_wrapper_flag = 1 << 5,
        .marks_all_names_as_linknames = true,
        .aligns_pc_tables_by_size = true,
    },
    {
        .name = "go1.27",
        .response_files = ResponseFileSyntax::Quoted,
        .has_std_flag = true,
        .lists_alignment_of_data = true,
        .abi_packages = kAbiPackages,
        .shortens_small_moves = true,
        .returns_through_registers = true,
        .builtins = kGo127Builtins,
        .pe_image_offset_relocation = 101,
        .dwarf_text_index_relocation = 106,
        .abi_wrapper_flag = 1 << 6,
        .marks_all_names_as_linknames = false,
        .aligns_pc_tables_by_size = false,
    },
});

static_assert(std::ranges::is_sorted(kGo126Builtins, {}, &Builtin::name));
static_assert(std::ranges::is_sorted(kGo127Builtins, {}, &Builtin::name));

}  // namespace

bool Release::allows_abi_selectors(std::string_view package) const {
  return std::ranges::find(abi_packages, package) != abi_packages.end();
}

std::optional<uint32_t> Release::builtin_number(std::string_view symbol, Abi abi) const {
  constexpr std::string_view kPackage = "runtime.";
  if (!symbol.starts_with(kPackage)) return std::nullopt;
  symbol.remove_prefix(kPackage.size());
  const auto found = std::ranges::lower_bound(builtins, symbol, {}, &Builtin::name);
  if (found == builtins.end() || found->name != symbol || found->abi != abi) return std::nullopt;
  return found->number;
}

std::span<const Release> supported_releases() { return kReleases; }

const Release* find_release(std::string_view version) {
  for (const Release& release : kReleases) {
    if (!version.starts_with(release.name) || version.contains("devel")) continue;
    const std::string_view rest = version.substr(release.name.size());
    if (rest.empty() || rest[0] < '0' || rest[0] > '9') return &release;
  }
  return nullptr;
}

}  // namespace nine
