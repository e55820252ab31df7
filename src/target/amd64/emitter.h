// The last stage of a statement: by now it is one instruction or none, and becomes a step of the code.
#pragma once

#include <cstdint>

#include "syntax/statement.h"
#include "target/amd64/layout.h"
#include "target/amd64/lowered.h"
#include "target/code.h"

namespace nine::amd64 {

// The size of BYTE, WORD, LONG or QUAD; 0 for all others.
size_t raw_width(Mnemonic mnemonic);

// Whether an instruction takes just a label, with nothing to check but its reach.
bool is_plain_branch(Mnemonic mnemonic);

class Emitter {
 public:
  Emitter(const Context& context, Code& code, Layout& layout)
      : context_(context), code_(code), layout_(layout) {}

  // A Settled statement only ends a TLS sequence; its steps are the caller's to add.
  void emit(const Statement& statement);

  // For one whose step the code has by now.
  void place_branch(const SettledBranch& branch);

 private:
  void mark_tls_sequence(const Statement& statement);
  void emit_instruction(const Statement& statement);
  void emit_nothing(const Statement& statement);
  void emit_raw(const Statement& statement, size_t width);
  void emit_stack_adjustment(const Statement& statement);
  void emit_transfer(const Statement& statement);
  void emit_tls_base(const Statement& statement);
  bool leaves_gap(const Statement& statement, const Lowered& lowered);
  void append(const Lowered& lowered);
  void relocate(const Reference& reference, size_t offset, uint8_t size = 4);

  const Context& context_;
  Code& code_;
  Layout& layout_;
  int64_t unsafe_point_ = -1;  // The last value that a statement gave that table.
  bool is_in_tls_sequence_ = false;
};

}  // namespace nine::amd64
