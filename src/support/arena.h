#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace nine {

// Stable storage for runs of plain values that all die together. `reset` keeps the memory,
// so that each function of a file is built in the pages that the last one warmed.
template <class T>
class Arena {
 public:
  // Space for up to `count` values, of which `commit` then keeps the first few.
  T* room(size_t count) {
    if (free_.size() < count) [[unlikely]]
      open_block(count);
    return free_.data();
  }

  std::span<T> commit(size_t count) {
    const std::span<T> kept = free_.first(count);
    free_ = free_.subspan(count);
    return kept;
  }

  std::span<T> copy(std::span<const T> values) {
    std::copy_n(values.data(), values.size(), room(values.size()));
    return commit(values.size());
  }

  void reset() {
    opened_ = 0;
    free_ = {};
  }

 private:
  static constexpr size_t kBlockSize = (32 << 10) / sizeof(T);

  struct Release {
    void operator()(T* values) const { ::operator delete(values); }
  };
  struct Block {
    std::unique_ptr<T, Release> values;
    size_t size;
  };

  void open_block(size_t count) {
    while (opened_ < blocks_.size() && blocks_[opened_].size < count) ++opened_;
    if (opened_ == blocks_.size()) {
      const size_t size = std::max(count, kBlockSize);
      blocks_.push_back({{static_cast<T*>(::operator new(size * sizeof(T))), {}}, size});
    }
    const Block& block = blocks_[opened_++];
    free_ = {block.values.get(), block.size};
  }

  std::vector<Block> blocks_;
  size_t opened_ = 0;
  std::span<T> free_;
};

}  // namespace nine
