#pragma once

#include <cstddef>

#include "syntax/statement.h"

// These extend Mnemonic, so a switch over one may name them.
#pragma GCC diagnostic ignored "-Wswitch"

// A constant for each name in spellings.txt: op::ADDQ.
namespace nine::amd64::op {

#include "target/amd64/mnemonics.inc"

}  // namespace nine::amd64::op
