// Little-endian and variable-length integers.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "support/buffer.h"

namespace nine {

static_assert(std::endian::native == std::endian::little,
              "integers are copied to objects as they lie in memory");

using Bytes = Buffer<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <std::integral T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <std::integral T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

template <std::integral T>
void put(Bytes& out, std::type_identity_t<T> value) {
  store(out.extend(sizeof value), value);
}

// The low `width` bytes of a value.
inline void put_low_bytes(Bytes& out, uint64_t value, size_t width) {
  store(out.room(sizeof value), value);
  out.commit(width);
}

inline void put_uleb128(Bytes& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<uint8_t>(value | 0x80));
  out.push_back(static_cast<uint8_t>(value));
}

// Reads what put_uleb128 wrote, and moves past it.
inline uint64_t take_uleb128(ByteView& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const uint8_t byte = bytes[0];
    bytes = bytes.subspan(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
}

inline void put_sleb128(Bytes& out, int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7) out.push_back(static_cast<uint8_t>(value | 0x80));
  out.push_back(static_cast<uint8_t>(value & 0x7f));
}

constexpr bool fits_signed(int64_t value, int bits) {
  const int64_t high = value >> (bits - 1);
  return high == 0 || high == -1;
}

constexpr bool fits_unsigned(int64_t value, int bits) {
  return bits == 64 || static_cast<uint64_t>(value) >> bits == 0;
}

}  // namespace nine
