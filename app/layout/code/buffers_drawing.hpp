// The Code tab's memory: a launch's buffers side by side, each element colored by the thread that used it.
#pragma once

#include "app/layout/code/buffer_view.hpp"

namespace gridscope {

class BuffersView {
 public:
  // `traced` must outlive this. With `keeps_numbers`, it shows fewer buffers sooner than lose those.
  BuffersView(const Traced& traced, const Rect& area, const MeasureText& measure, bool keeps_numbers = false);

  // As many buffers as have room, arranged for the largest cells.
  [[nodiscard]] const std::vector<BufferView>& buffers() const { return buffers_; }

  // The heading and each title leave that many points free at their right ends.
  [[nodiscard]] Drawing draw(double heading_reserved = 0, double title_reserved = 0) const;

 private:
  void arrange(const std::vector<size_t>& shown, const Rect& room, Vec2 most);

  const Traced& traced_;
  Rect area_;
  MeasureText measure_;
  std::optional<Legend> legend_;
  std::vector<BufferView> buffers_;
};

// Null if the run did not bring back that element.
const Cell* cellOf(const BufferDetail& buffer, i64 element);

// "out[50] holds 100. Written by thread (2,1) of block (1,1)."
std::string describeElement(const Traced& traced, size_t buffer, i64 element);

}  // namespace gridscope
