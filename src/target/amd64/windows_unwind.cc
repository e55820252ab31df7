#include "target/amd64/windows_unwind.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "goobj/conventions.h"
#include "target/amd64/registers.h"

namespace nine::amd64 {

goobj::SymbolId describe_prologue_to_windows(const Context& context, const Statement& text, const Code& code,
                                             uint32_t push_step) {
  constexpr uint8_t kVersion = 1;
  constexpr uint8_t kHasHandler = 1 << 3;
  constexpr uint8_t kPushRegister = 0;
  constexpr uint8_t kSetFramePointer = 3;
  constexpr uint32_t kHandlerOffset = 8;

  // Calls into C pass through this function, so exceptions from C are caught there.
  const bool has_handler = context.names.text(text[0].name) == "runtime.asmcgocall_landingpad";
  const auto after_push = static_cast<uint8_t>(code.steps[push_step + 1].pc);
  const auto after_move = static_cast<uint8_t>(code.steps[push_step + 2].pc);
  const uint8_t bp = number_of(kBP);
  const std::array<uint8_t, kHandlerOffset + 4> info = {
      static_cast<uint8_t>(kVersion | (has_handler ? kHasHandler : 0)),
      after_move,
      2,
      bp,  // Two codes follow, the later first.
      after_move,
      kSetFramePointer,
      after_push,
      static_cast<uint8_t>(kPushRegister | bp << 4),
  };

  const std::string name = fmt::format("go:sehuw.{}.{}", info.size(), goobj::base64(info));
  std::vector<goobj::Relocation> relocations;
  if (has_handler)
    relocations.push_back({kHandlerOffset, context.symbols.find("runtime.sehtramp"), 0, 4,
                           goobj::RelocationKind::PeImageOffset});
  const goobj::SymbolId id =
      context.symbols.shared_constant(name, goobj::SymbolKind::WindowsUnwind, info, 4, relocations);
  context.symbols[id].is_duplicate_ok = true;
  return id;
}

}  // namespace nine::amd64
