// The Go installation that nine stands in for.
#pragma once

#include <stdexcept>
#include <string>

#include "release/platform.h"
#include "target/target.h"

namespace nine {

// A release, system or architecture for which nine cannot promise Go's bytes.
class Unsupported : public std::runtime_error {
 public:
  explicit Unsupported(const std::string& what) : std::runtime_error(what + " is not supported") {}
};

// The path of Go's assembler: under $GOROOT, or else that of the go command on PATH.
std::string find_go_assembler();

struct Installation {
  Platform platform;
  const Target& target;
};

// What that assembler would build for, given GOOS, GOARCH and the like. Throws Unsupported.
Installation inspect_go_assembler(const std::string& assembler);

}  // namespace nine
