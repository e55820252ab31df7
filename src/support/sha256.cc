#include "support/sha256.h"

#include <sha2.h>

namespace nine {

Digest sha256(std::initializer_list<ByteView> parts) {
  SHA2_CTX context;
  SHA256Init(&context);
  for (const ByteView part : parts) SHA256Update(&context, part.data(), part.size());
  Digest digest{};
  SHA256Final(digest.data(), &context);
  return digest;
}

}  // namespace nine
