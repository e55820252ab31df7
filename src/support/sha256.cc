#include "support/sha256.h"

// OpenSSL's newer interface takes most of a millisecond to set itself up. This one does not, and
// uses the CPU's SHA instructions all the same.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace nine {

Digest sha256(std::initializer_list<ByteView> parts) {
  SHA256_CTX context;
  SHA256_Init(&context);
  for (const ByteView part : parts) SHA256_Update(&context, part.data(), part.size());
  Digest digest{};
  SHA256_Final(digest.data(), &context);
  return digest;
}

}  // namespace nine
