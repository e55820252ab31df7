#include "goobj/conventions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace nine::goobj {
namespace {

// In package runtime, in the order of their ids from 1.
constexpr auto kSpecialFunctions = std::to_array<std::string_view>({
    "abort",
    "asmcgocall",
    "asyncPreempt",
    "cgocallback",
    "corostart",
    "debugCallV2",
    "gcBgMarkWorker",
    "goexit",
    "gogo",
    "gopanic",
    "handleAsyncEvent",
    "mcall",
    "morestack",
    "mstart",
    "panicwrap",
    "rt0_go",
    "main",
    "runFinalizers",
    "runCleanups",
    "sigpanic",
    "systemstack",
    "systemstack_switch",
    "deferreturn",
});

// The last of them shares its id with all wrappers.
constexpr uint8_t kWrapperId = kSpecialFunctions.size();

constexpr std::string_view kFipsPackage = "crypto/internal/fips140";

bool is_under_fips_package(std::string_view name, std::string_view separators) {
  return name.starts_with(kFipsPackage) && name.size() > kFipsPackage.size() &&
         separators.contains(name[kFipsPackage.size()]);
}

// What the compiler or the linker makes for a package is not part of the module.
bool is_tool_data(std::string_view name) {
  constexpr auto kParts = std::to_array<std::string_view>({".inittask", ".dict", ".typeAssert"});
  constexpr auto kEndings =
      std::to_array<std::string_view>({".arginfo0", ".arginfo1", ".argliveinfo", ".args_stackmap",
                                       ".opendefer", ".stkobj", "fips140/check.linkinfo"});
  return std::ranges::any_of(kParts, [&](std::string_view part) { return name.contains(part); }) ||
         std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

std::string symbol_prefix(std::string_view package) {
  const size_t last_element = package.rfind('/') + 1;
  std::string prefix;
  for (size_t i = 0; i < package.size(); ++i) {
    const auto c = static_cast<uint8_t>(package[i]);
    const bool is_escaped = c <= ' ' || c >= 0x7f || c == '%' || c == '"' || (c == '.' && i >= last_element);
    prefix += is_escaped ? fmt::format("%{:02x}", c) : std::string(1, package[i]);
  }
  return prefix;
}

uint8_t function_id(std::string_view name, bool is_wrapper) {
  constexpr std::string_view kRuntime = "runtime.";
  if (is_wrapper) return kWrapperId;
  if (!name.starts_with(kRuntime)) return 0;
  const auto* found = std::ranges::find(kSpecialFunctions, name.substr(kRuntime.size()));
  return found == kSpecialFunctions.end() ? 0 : static_cast<uint8_t>(found - kSpecialFunctions.begin() + 1);
}

bool belongs_to_fips_module(const Symbol& symbol, std::string_view package) {
  if (package.ends_with("_test")) return false;
  if (symbol.is_static) return package == kFipsPackage || is_under_fips_package(package, "/");
  return is_under_fips_package(symbol.name, "./") &&
         (symbol.kind == SymbolKind::Text || !is_tool_data(symbol.name));
}

SymbolKind recorded_kind(const Symbol& symbol, std::string_view package) {
  const bool has_fips_twin = symbol.kind >= SymbolKind::Text && symbol.kind <= SymbolKind::Data;
  if (!has_fips_twin || !belongs_to_fips_module(symbol, package)) return symbol.kind;
  return static_cast<SymbolKind>(std::to_underlying(symbol.kind) + 1);
}

std::string base64(ByteView bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (; !bytes.empty(); bytes = bytes.subspan(std::min<size_t>(bytes.size(), 3))) {
    uint32_t group = 0;
    for (size_t i = 0; i < 3; ++i) group = group << 8 | (i < bytes.size() ? bytes[i] : 0);
    for (size_t i = 0; i < 4; ++i) text += i <= bytes.size() ? kDigits[(group >> (18 - (6 * i))) & 63] : '=';
  }
  return text;
}

}  // namespace nine::goobj
