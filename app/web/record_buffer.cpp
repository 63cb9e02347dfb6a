// WebGL2 has no texture buffers, so records go in the rows of a 2D texture: see shaders/records.glsl.
#include "app/render/record_buffer.hpp"

#include "app/launch/numbers.hpp"
#include "kernels/recorder.hpp"

namespace gridscope {
namespace {

constexpr u64 kRow = 2048;  // the least width that WebGL2 allows

}  // namespace

RecordBuffer::RecordBuffer() : max_capacity_(threadBudget(Backend::Cpu)) {}

void RecordBuffer::reallocate(u64 count) {
  const u64 rows = ceilDiv(count, kRow);
  copy_ = std::vector<Record>(size_t(rows * kRow));
  texture_ = makeTexture();
  uploadTexture(texture_, 0, {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT}, kRow, int(rows), nullptr);
  capacity_ = count;
}

void RecordBuffer::write(u64 first, std::span<const Record> records) {
  std::ranges::copy(records, copy_.data() + first);
  const u64 row = first / kRow;
  const u64 rows = ceilDiv(first + records.size(), kRow) - row;
  bind(0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, GLint(row), kRow, GLsizei(rows), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                  copy_.data() + row * kRow);
}

void RecordBuffer::read(u64 first, std::span<Record> records) {
  std::copy_n(copy_.data() + first, records.size(), records.begin());
}

std::vector<Record> RecordBuffer::gather(std::span<const u32> slots) {
  std::vector<Record> records(slots.size());
  std::ranges::transform(slots, records.begin(), [&](u32 slot) { return copy_[slot]; });
  return records;
}

void RecordBuffer::bind(GLenum unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
}

}  // namespace gridscope
