#pragma once

#include "goobj/object.h"
#include "support/bytes.h"

namespace nine::goobj {

// The contents of a function's FuncInfo symbol. `scratch` is overwritten.
ByteView encode_function_info(Object& object, const Function& function, Bytes& scratch);

}  // namespace nine::goobj
