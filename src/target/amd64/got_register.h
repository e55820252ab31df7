#pragma once

#include "target/amd64/lowered.h"
#include "target/target.h"

namespace nine::amd64 {

// With -dynlink, using a global symbol overwrites R15. Throws a Problem if the function may
// read R15 after that, before setting it again.
void check_got_register(const Function& function, const Context& context);

}  // namespace nine::amd64
