#pragma once

#include "goobj/numbering.h"
#include "goobj/object.h"
#include "release/platform.h"
#include "support/output.h"

namespace nine::goobj {

void write_object(const Object& object, const Numbering& numbering, const Platform& platform, Output& out);

}  // namespace nine::goobj
