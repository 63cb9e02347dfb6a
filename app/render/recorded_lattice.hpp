#pragma once

#include <memory>

#include "app/layout/picture.hpp"
#include "app/render/record_buffer.hpp"
#include "kernels/recorder_chain.hpp"

namespace gridscope {

// Keeps the record buffer in step with the picture, and reads threads back from it.
class RecordedLattice {
 public:
  void chooseRecorder(const GpuSearch& search, std::optional<Backend> forced);

  // Launches only if the buffer does not already hold what the picture needs.
  void update(const Picture& picture);

  // Launches the whole grid afresh and asks the hardware how it ran it. Null if no GPU can.
  std::shared_ptr<const Schedule> measureSchedule(const Launch& launch);
  [[nodiscard]] bool canMeasure(const Launch& launch) const;

  // Reading back waits for all drawing. So the next lookUp brings this block and this cell too, and until the
  // buffer changes, those that ask for no more do not wait.
  void readAhead(const Launch& launch, std::optional<Dim3> block_idx, Dim3 global);
  // Cells outside the recorded window come from the formula that the kernel runs.
  std::vector<ThreadRecord> lookUp(const Launch& launch, std::span<const Dim3> globals);

  [[nodiscard]] const RecordWindow& window() const { return window_; }
  // Changes whenever the buffer does.
  [[nodiscard]] u64 generation() const { return generation_; }
  [[nodiscard]] const RecorderChain& recorders() const { return recorders_; }
  RecordBuffer& buffer() { return buffer_; }

 private:
  std::vector<Record> fetch(std::vector<u32> slots);
  void changed();

  RecordBuffer buffer_;
  RecorderChain recorders_{buffer_};
  RecordWindow window_;
  u64 generation_ = 0;
  std::vector<u32> ahead_slots_;  // sorted
  std::vector<Record> ahead_;
};

}  // namespace gridscope
