#include "toolchain/targets.h"

#include "target/amd64/backend.h"

namespace nine {

const Target* find_target(std::string_view name) {
  for (const Target* target : {&amd64::kTarget}) {
    if (target->name == name) return target;
  }
  return nullptr;
}

}  // namespace nine
