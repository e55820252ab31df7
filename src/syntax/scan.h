// Finds where tokens start, 64 bytes at a time. The next start is then a bit to count to, and no
// token has to wait for the one before it to be measured.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nine::scan {

using Vector = int8_t __attribute__((vector_size(16)));

inline Vector load_vector(const char* text) {
  Vector bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// One bit for each byte of a comparison's result.
inline uint64_t to_bits(Vector matches) {
#ifdef __SSE2__
  using Chars = char __attribute__((vector_size(16)));
  return static_cast<uint32_t>(__builtin_ia32_pmovmskb128(std::bit_cast<Chars>(matches)));
#else
  const auto gather = [](uint64_t half) { return ((half & 0x8080808080808080) * 0x0002040810204081) >> 56; };
  const auto halves = std::bit_cast<std::array<uint64_t, 2> >(matches);
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

// Moves the range to the bottom of the signed bytes, where one comparison finds it.
inline Vector in_range(Vector bytes, char first, char last) {
  using Unsigned = uint8_t __attribute__((vector_size(16)));
  const auto moved = std::bit_cast<Unsigned>(bytes) + static_cast<uint8_t>(0x80 - first);
  return std::bit_cast<Vector>(moved) < static_cast<int8_t>(last - first - 0x7f);
}

// Letters, digits and the underscore, in ASCII.
inline Vector word_bytes(Vector bytes) {
  return in_range(bytes | 0x20, 'a', 'z') | in_range(bytes, '0', '9') | (bytes == '_');
}

inline Vector blank_bytes(Vector bytes) { return (bytes == ' ') | (bytes == '\t') | (bytes == '\r'); }

inline constexpr size_t kWindow = 64;

// The bytes of a window that `test` picks.
template <class Test>
uint64_t window_bits(const char* window, Test test) {
  uint64_t bits = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < kWindow; at += sizeof(Vector))
    bits |= to_bits(test(load_vector(window + at))) << at;
  return bits;
}

// The length of the run of word bytes at `text`.
inline size_t word_length(const char* text) {
  for (size_t length = 0;; length += sizeof(Vector)) {
    const auto run = static_cast<size_t>(std::countr_one(to_bits(word_bytes(load_vector(text + length)))));
    if (run < sizeof(Vector)) return length + run;
  }
}

// Walks the starts: each byte that is not blank and does not continue a word.
class Starts {
 public:
  explicit Starts(const char* text) { fill(text, 0); }

  const char* next() {
    while (bits_ == 0) [[unlikely]]
      fill(window_ + kWindow, words_ >> (kWindow - 1));
    const char* start = window_ + std::countr_zero(bits_);
    bits_ &= bits_ - 1;
    return start;
  }

  // The length of the word at the last start.
  size_t word_length_at(const char* start) const {
    const uint64_t others = ~words_ >> (start - window_);
    return others != 0 ? static_cast<size_t>(std::countr_zero(others)) : word_length(start);
  }

  // Goes on from `text`, after a token that is neither one mark nor one word.
  void seek(const char* text) {
    const auto offset = static_cast<size_t>(text - window_);
    if (offset >= kWindow) {
      fill(text, 0);
    } else {
      bits_ = (bits_ | (words_ & uint64_t{1} << offset)) & ~uint64_t{0} << offset;
    }
  }

 private:
  void fill(const char* window, uint64_t after_word) {
    window_ = window;
    words_ = window_bits(window, word_bytes);
    bits_ = ~window_bits(window, blank_bytes) & ~(words_ & (words_ << 1 | after_word));
  }

  const char* window_ = nullptr;
  uint64_t bits_ = 0;
  uint64_t words_ = 0;
};

}  // namespace nine::scan
