// Which bytes of a device buffer anything has ever set.
#pragma once

#include "app/engine/sparse.hpp"

namespace gridscope::engine {

// Rows of `pitch` bytes, of which the first `width` count.
struct Rows {
  u64 pitch = 0;
  u64 width = 0;
};

class Coverage {
 public:
  struct Gaps {
    u64 count = 0;  // of elements
    u64 first = 0;  // a byte offset
  };

  Coverage(Budget& budget, u64 size) : budget_(budget), size_(size), bits_(budget) {}
  Coverage(Budget& budget, const Coverage& other);

  void set(u64 offset, u64 count);
  void setAll();
  [[nodiscard]] bool isAllSet() const { return all_; }
  [[nodiscard]] bool isEmpty() const { return !all_ && set_bytes_ == 0; }
  [[nodiscard]] bool anySet(u64 offset, u64 count) const;
  // Elements with no byte set.
  [[nodiscard]] Gaps gaps(u64 element_bytes, Rows rows) const;

 private:
  Budget& budget_;
  u64 size_;
  u64 set_bytes_ = 0;
  bool all_ = false;
  Sparse<u64, 16> bits_;
};

}  // namespace gridscope::engine
