#include "goobj/function_info.h"

namespace nine::goobj {

ByteView encode_function_info(Object& object, const Function& function, Bytes& scratch) {
  constexpr unsigned kIsAssembly = 4;
  Bytes& out = scratch;
  out.clear();
  put<int32_t>(out, function.argument_size);
  put<int32_t>(out, function.frame_size);
  out.push_back(function.id);
  put_low_bytes(out, (function.is_top_frame ? 1 : 0) | (function.writes_sp ? 2 : 0) | kIsAssembly, 3);
  put<int32_t>(out, function.start_line);
  put<uint32_t>(out, static_cast<uint32_t>(function.files.size()));
  for (const uint32_t file : function.files) put<uint32_t>(out, file);
  put<uint32_t>(out, 0);  // Inlined calls.
  return object.storage.bytes.copy(out);
}

}  // namespace nine::goobj
