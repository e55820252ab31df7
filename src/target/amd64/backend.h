#pragma once

#include "target/target.h"

namespace nine::amd64 {

extern const Target kTarget;

}  // namespace nine::amd64
