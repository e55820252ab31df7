#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace nine {

// A vector of plain values for the hot paths. Unlike std::vector it hands out room without
// filling it, and it grows by realloc, which remaps a large block instead of copying it.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(begin_); }

  void swap(Buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  T* data() { return begin_; }
  const T* data() const { return begin_; }
  T* begin() { return begin_; }
  const T* begin() const { return begin_; }
  T* end() { return end_; }
  const T* end() const { return end_; }
  size_t size() const { return end_ - begin_; }
  size_t spare() const { return limit_ - end_; }
  bool empty() const { return begin_ == end_; }
  T& operator[](size_t index) { return begin_[index]; }
  const T& operator[](size_t index) const { return begin_[index]; }
  T& back() { return end_[-1]; }
  const T& back() const { return end_[-1]; }

  // Space for `count` more values, which `commit` then makes part of the buffer.
  T* room(size_t count) {
    if (spare() < count) [[unlikely]]
      grow(count);
    return end_;
  }
  void commit(size_t count) { end_ += count; }

  // Adds `count` values for the caller to fill.
  T* extend(size_t count) {
    T* start = room(count);
    end_ += count;
    return start;
  }

  void push_back(const T& value) { *extend(1) = value; }
  // GCC 12's ranges::copy would go value by value.
  void append(std::span<const T> values) { std::copy_n(values.data(), values.size(), extend(values.size())); }
  T pop_back() { return *--end_; }
  void truncate(size_t count) { end_ = begin_ + count; }
  void clear() { end_ = begin_; }

  // Fills up to `count` values; a longer buffer stays as it is.
  void pad_to(size_t count, const T& value = {}) {
    if (count <= size()) return;
    const size_t missing = count - size();
    std::fill_n(extend(missing), missing, value);
  }

 private:
  [[gnu::noinline]] void grow(size_t extra) {
    const size_t used = size();
    const size_t capacity = std::max(used + extra, 2 * static_cast<size_t>(limit_ - begin_));
    void* block = std::realloc(begin_, capacity * sizeof(T));
    if (block == nullptr) throw std::bad_alloc();
    begin_ = static_cast<T*>(block);
    end_ = begin_ + used;
    limit_ = begin_ + capacity;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace nine
