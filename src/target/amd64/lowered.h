#pragma once

#include <cstdint>

#include "goobj/object.h"
#include "isa/amd64/inst.h"
#include "target/amd64/rule.h"
#include "target/amd64/thread_local.h"
#include "target/target.h"

namespace nine::amd64 {

struct Context : TargetContext {
  TlsModel tls;

  // Solaris reaches its C library by absolute addresses.
  bool is_absolute(const Operand& operand) const {
    return platform.system == System::Solaris && operand.anchor == Anchor::SB &&
           names.text(operand.name).starts_with("libc_");
  }
};

// Four bytes of an instruction that the linker fills.
struct Reference {
  int64_t addend = 0;
  goobj::SymbolId symbol = goobj::SymbolId::None;
  goobj::RelocationKind kind = goobj::RelocationKind::Address;
  bool is_present = false;
};

// One statement as one instruction.
struct Lowered {
  Inst inst;
  const Rule* rule = nullptr;
  Reference displacement;
  Reference immediate;
};

}  // namespace nine::amd64
