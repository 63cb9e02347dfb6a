#include "app/checks/global_shadow.hpp"

#include <numeric>

namespace gridscope::checks {
namespace {

template <class Table>
void split(Table& table, Budget& budget, u32 shift) {
  Table finer(budget);
  table.forEachPage([&](u64 first, const auto& page) {
    for (u64 i = 0; i < page.size() << shift; ++i) {
      if (page[size_t(i >> shift)] != 0) finer[(first << shift) + i] = page[size_t(i >> shift)];
    }
  });
  table.swap(finer);
}

}  // namespace

GlobalShadow::GlobalShadow(Budget& budget, u64 size, u32 element_bytes)
    : budget_(budget),
      size_(size),
      element_shift_(u32(std::countr_zero(element_bytes))),
      shift_(element_shift_),
      marks_(budget),
      stamps_(budget),
      runs_(budget) {}

void GlobalShadow::fit(const Access& access) {
  const auto shift = u32(std::countr_zero(access.type->alignment()));
  if (shift >= shift_) return;
  runs_.forEachPage([&](u64 first, const auto& page) {
    for (u64 run = first; run < first + page.size(); ++run) spellOut(run);
  });
  split(marks_, budget_, shift_ - shift);
  split(stamps_, budget_, shift_ - shift);
  shift_ = shift;
}

// The usual case, whose loops can be vectorized: each lane has the next grain.
bool GlobalShadow::isOneRun(const Access& access) const {
  const i64 step = i64{1} << shift_;
  if (!access.is_regular || std::cmp_not_equal(access.bytes, step) || access.lanes.empty() ||
      access.offsets[access.lanes.size() - 1] - access.offsets[0] != step * (std::ssize(access.lanes) - 1))
    return false;
  if (access.pattern != nullptr && access.pattern->step) return *access.pattern->step == step;
  i64 uneven = 0;
  for (size_t i = 1; i < access.lanes.size(); ++i) uneven |= access.offsets[i] - access.offsets[i - 1] - step;
  return uneven == 0;
}

void GlobalShadow::spellOut(u64 run) {
  u32* first = runs_.find(run);
  if (first == nullptr || *first == 0) return;
  u32* stamps = &stamps_[run * kRun];
  std::iota(stamps, stamps + kRun, std::exchange(*first, 0));
}

void GlobalShadow::spellOutRuns(const Access& access) {
  u64 last = UINT64_MAX;
  if (runs_.taken() == 0) return;
  forEachGrain(access, [&](size_t, u64 grain) {
    if (std::exchange(last, grain / kRun) != grain / kRun) spellOut(last);
  });
}

// For lanes and grains that both go up by one. False, with nothing changed, unless they are whole runs that
// nobody has written.
bool GlobalShadow::writeFresh(const Access& access, u32 epoch) {
  const u64 first = u64(access.offsets[0]) >> shift_;
  const u64 count = access.lanes.size();
  if (first % kRun != 0 || count % kRun != 0 || access.lanes.back() + 1U - access.lanes.front() != count)
    return false;
  u8 earlier = 0;
  for (u64 grain = first; grain < first + count; grain += kRun) {
    for (const u8 marks : std::span(&marks_[grain], kRun)) earlier |= marks;
  }
  if ((earlier & mark::kWritten) != 0) return false;
  for (u64 done = 0; done < count; done += kRun) {
    runs_[(first + done) / kRun] = stampOf(epoch, access.lanes[size_t(done)]);
    for (u8& marks : std::span(&marks_[first + done], kRun)) marks |= mark::kWritten;
  }
  return true;
}

bool GlobalShadow::mark(const Access& access, u8 bits) {
  u8 always = mark::kWritten;
  const auto add = [&](u8& marks) {
    always &= marks;
    marks |= bits;
  };
  const bool is_one_run = isOneRun(access);
  if (is_one_run) {
    for (u64 grain = u64(access.offsets[0]) >> shift_, left = access.lanes.size(); left > 0;) {
      const u64 count = std::min(left, Marks::kSize - grain % Marks::kSize);
      for (u8& marks : std::span(&marks_[grain], size_t(count))) add(marks);
      grain += count;
      left -= count;
    }
  } else {
    Marks::Cursor cursor(marks_);
    forEachGrain(access, [&](size_t, u64 grain) { add(cursor[grain]); });
  }
  reads_input_ |= always == 0 && access.reads;
  return is_one_run;
}

GlobalShadow::Counts GlobalShadow::count() const {
  Counts counts;
  const size_t grains = size_t{1} << (element_shift_ - shift_);
  marks_.forEachPage([&](u64, Marks::Page page) {
    for (size_t i = 0; i < page.size() && grains > 1; ++i) {
      if (i % grains != 0) page[i - i % grains] |= std::exchange(page[i], 0);
    }
    const auto having = [&](u8 bit) {
      u16 count = 0;  // narrow, so that the loop is vectorized
      for (const u8 marks : page) count = u16(count + ((marks & bit) != 0));
      return count;
    };
    counts.read += having(mark::kRead);
    counts.written += having(mark::kWritten);
    counts.contested += having(mark::kContested);
    budget_.work += 2 * page.size();
  });
  return counts;
}

void GlobalShadow::cover(Coverage& coverage, u8 bits) const {
  if (!coverage.isAllSet()) forEachRun(bits, [&](u64 begin, u64 end) { coverage.set(begin, end - begin); });
}

void GlobalShadow::forEachRun(u8 bits, const std::function<void(u64, u64)>& visit) const {
  u64 begin = 0;
  u64 end = 0;
  const auto flush = [&] {
    if (end > begin) visit(begin << shift_, std::min(end << shift_, size_));
  };
  marks_.forEachPage([&](u64 first, const auto& page) {
    u8 in_all = bits;
    for (const u8 marks : page) in_all &= marks;
    const size_t step = in_all != 0 ? page.size() : 1;
    for (size_t i = 0; i < page.size(); i += step) {
      if ((page[i] & bits) == 0) continue;
      if (first + i != end) {
        flush();
        begin = first + i;
      }
      end = first + i + step;
    }
  });
  flush();
}

u32 GlobalShadow::stampNear(u64 offset) const {
  u32 found = 0;
  forEachRun(mark::kWritten, [&](u64 begin, u64 end) {
    const u32 stamp = stampAt(i64(begin < offset ? std::min(end, offset) - 1 : begin));
    if (stamp != 0 && (found == 0 || begin < offset)) found = stamp;
  });
  return found;
}

}  // namespace gridscope::checks
