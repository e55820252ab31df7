#pragma once

#include <vector>

#include "goobj/numbering.h"
#include "goobj/object.h"
#include "release/platform.h"
#include "support/bytes.h"

namespace nine::goobj {

// An object file as pieces to write one after another. Long runs of data are not copied: those
// pieces point into the Object.
struct Image {
  Bytes head;
  std::vector<ByteView> pieces;
};

Image write_object(const Object& object, const Numbering& numbering, const Platform& platform);

}  // namespace nine::goobj
