#include "kernels/recorder.hpp"

namespace gridscope {
namespace {

class CpuRecorder final : public Recorder {
 public:
  explicit CpuRecorder(RecordStore& store) : store_(store) {}

  void record(const RecordWindow& window, std::vector<BlockRun>* /*runs*/) override {
    store_.reserve(window.threads());
    if (window.threads() == 0) return;
    const RecordCodec codec(window);
    const auto block_threads = volume<u64>(window.block_dim);
    first_block_.resize(block_threads);
    runBlock(codec, {}, first_block_.data());
    const Dim3 whole_blocks = window.data / window.block_dim;
    u64 written = 0;
    u64 pending = 0;
    const auto flush = [&] {
      store_.write(written, std::span(batch_).first(pending));
      written += pending;
      pending = 0;
    };
    for (u64 z = 0; z < window.blocks.z; ++z) {
      for (u64 y = 0; y < window.blocks.y; ++y) {
        for (u64 x = 0; x < window.blocks.x; ++x) {
          if (pending + block_threads > batch_.size()) flush();
          if (inside(window.origin + Dim3{x, y, z}, whole_blocks)) {
            repeatFirstBlock(codec.encode({x, y, z}, {}, 0),
                             std::span(batch_).subspan(pending, block_threads));
          } else {
            runBlock(codec, {x, y, z}, &batch_[pending]);
          }
          pending += block_threads;
        }
      }
    }
    flush();
  }

 private:
  // By value, so that the compiler knows that writing records cannot change the codec.
  static void runBlock(const RecordCodec codec, Dim3 block, Record* __restrict out) {
    const Dim3 size = codec.window().block_dim;
    u32 place = 0;
    for (u64 z = 0; z < size.z; ++z) {
      for (u64 y = 0; y < size.y; ++y) {
        for (u64 x = 0; x < size.x; ++x, ++place) {
          out[place] = codec.encode(block, {x, y, z}, place % kWarpSize);
        }
      }
    }
  }

  // Where no guard stops a thread, every field is the first block's plus a constant.
  void repeatFirstBlock(const Record start, std::span<Record> out) const {
    const Record* __restrict first = first_block_.data();
    const Record shift{start.block - first->block, 0, start.global - first->global,
                       start.index - first->index};
    for (size_t place = 0; place < out.size(); ++place) {
      out[place] = {first[place].block + shift.block, first[place].thread + shift.thread,
                    first[place].global + shift.global, first[place].index + shift.index};
    }
  }

  RecordStore& store_;
  std::vector<Record> first_block_;
  std::vector<Record> batch_ = std::vector<Record>(16384);  // small enough to stay in cache
};

}  // namespace

std::unique_ptr<Recorder> makeCpuRecorder(RecordStore& store) { return std::make_unique<CpuRecorder>(store); }

}  // namespace gridscope
