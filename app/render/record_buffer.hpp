#pragma once

#include "app/render/gl_object.hpp"
#include "kernels/record_store.hpp"

namespace gridscope {

// The OpenGL buffer that recorders fill and shaders read. app/web has the one for WebGL2.
class RecordBuffer final : public RecordStore {
 public:
  RecordBuffer();

  [[nodiscard]] u64 capacity() const override { return capacity_; }
  [[nodiscard]] u64 maxCapacity() const override { return max_capacity_; }
  void reallocate(u64 count) override;
  void write(u64 first, std::span<const Record> records) override;
  void read(u64 first, std::span<Record> records) override;
  [[nodiscard]] unsigned glBuffer() const override { return buffer_.name(); }

  // Reads scattered records with one wait for the GPU.
  std::vector<Record> gather(std::span<const u32> slots);
  void bind(GLenum unit) const;

 private:
  struct Range {
    u64 first;
    u64 count;
  };
  void readRanges(std::span<const Range> ranges, std::span<Record> records);

  GlObject buffer_;
  GlObject texture_;
  GlObject staging_ = makeBuffer();
  std::vector<Record> copy_;  // only in a browser, where reading back would stall the page
  u64 capacity_ = 0;
  u64 max_capacity_ = 0;
};

}  // namespace gridscope
