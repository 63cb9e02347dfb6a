// A huge array that takes memory only where it is touched.
#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "app/engine/budget.hpp"

namespace gridscope::engine {

// Pages are small, since a wrong index may touch one element in each.
template <class T, u64 kPageSize>
class Sparse {
 public:
  using Page = std::array<T, kPageSize>;
  static constexpr u64 kSize = kPageSize;

  // Remembers its page, since neighboring lanes mostly share one.
  class Cursor {
   public:
    explicit Cursor(Sparse& array) : array_(array) {}
    T& operator[](u64 index) {
      if (index / kPageSize != page_) {
        page_ = index / kPageSize;
        items_ = &array_[page_ * kPageSize];
      }
      return items_[index % kPageSize];
    }

   private:
    Sparse& array_;
    u64 page_ = UINT64_MAX;
    T* items_ = nullptr;
  };

  explicit Sparse(Budget& budget) : budget_(budget) {}
  Sparse(const Sparse&) = delete;
  Sparse& operator=(const Sparse&) = delete;
  ~Sparse() { clear(); }

  // Null where nothing was touched.
  [[nodiscard]] T* find(u64 index) const {
    const u64 table = index / kPageSize / kTableSize;
    if (table >= tables_.size() || !tables_[size_t(table)]) return nullptr;
    Page* page = (*tables_[size_t(table)])[index / kPageSize % kTableSize].get();
    return page == nullptr ? nullptr : page->data() + index % kPageSize;
  }

  T& operator[](u64 index) {
    T* found = find(index);
    return found != nullptr ? *found : add(index)[index % kPageSize];
  }

  [[nodiscard]] T get(u64 index) const {
    const T* found = find(index);
    return found != nullptr ? *found : T{};
  }

  // visit(first index, page), in order.
  template <class Visit>
  void forEachPage(Visit visit) const {
    for (size_t table = 0; table < tables_.size(); ++table) {
      for (size_t page = 0; tables_[table] && page < kTableSize; ++page) {
        if (const auto& found = (*tables_[table])[page])
          visit((u64{table} * kTableSize + page) * kPageSize, *found);
      }
    }
  }

  [[nodiscard]] u64 taken() const { return taken_; }

  void clear() {
    tables_ = std::vector<std::unique_ptr<Table>>();
    budget_.giveBack(std::exchange(taken_, 0));
  }

  void swap(Sparse& other) noexcept {
    tables_.swap(other.tables_);
    std::swap(taken_, other.taken_);
  }

 private:
  static constexpr size_t kTableSize = 256;
  using Table = std::array<std::unique_ptr<Page>, kTableSize>;

  void take(u64 bytes) {
    taken_ += bytes;
    budget_.take(bytes);
  }

  Page& add(u64 index) {
    const auto table = size_t(index / kPageSize / kTableSize);
    if (table >= tables_.size()) {
      take(u64{8} * (table + 1 - tables_.size()));
      tables_.resize(table + 1);
    }
    if (!tables_[table]) {
      take(kTableSize * 8);
      tables_[table] = std::make_unique<Table>();
    }
    take(sizeof(Page));
    return *((*tables_[table])[index / kPageSize % kTableSize] = std::make_unique<Page>());
  }

  Budget& budget_;
  std::vector<std::unique_ptr<Table>> tables_;
  u64 taken_ = 0;
};

}  // namespace gridscope::engine
