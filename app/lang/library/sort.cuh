// Sorting. std::sort is an introsort with libstdc++'s choices, so that equal elements end in the same order.
namespace std {

// Puts an element where there is none, and leaves none behind.
template <class T>
void __relocate_one(T& to, T& from) {
  if constexpr (__is_trivially_relocatable(T)) {
    __relocate(to, from);
  } else {
    __construct(to, move(from));
    __destroy(from);
  }
}

// A merge sort.
template <class I, class F = less<>>
__host__ void stable_sort(I first, I last, F before = F()) {
  typedef __decayed(decltype(*first)) T;
  const long n = last - first;
  T* left = (T*)malloc(n * sizeof(T));
  for (long run = 1; run < n; run *= 2) {
    for (long start = 0; start + run < n; start += 2 * run) {
      const long stop = min(start + 2 * run, n);
      for (long i = 0; i < run; ++i) __relocate_one(left[i], first[start + i]);
      for (long i = 0, j = start + run, to = start; i < run; ++to) {
        if (j < stop && before(first[j], left[i]))
          __relocate_one(first[to], first[j++]);
        else
          __relocate_one(first[to], left[i++]);
      }
    }
  }
  free(left);
}

// Of the three places, the one whose element is in the middle.
template <class I, class F>
long __median(I items, long a, long b, long c, F& before) {
  if (before(items[a], items[b])) return before(items[b], items[c]) ? b : before(items[a], items[c]) ? c : a;
  return before(items[a], items[c]) ? a : before(items[b], items[c]) ? c : b;
}

// Quicksort, down to runs of 16 that it leaves unsorted. If that goes badly, it merges.
template <class I, class F>
__host__ void __sort_roughly(I items, long start, long stop, int levels, F& before) {
  while (stop - start > 16) {
    if (levels-- == 0) return stable_sort(items + start, items + stop, before);
    swap(items[start], items[__median(items, start + 1, start + (stop - start) / 2, stop - 1, before)]);
    long low = start + 1;
    for (long high = stop - 1;; ++low, --high) {
      while (before(items[low], items[start])) ++low;
      while (before(items[start], items[high])) --high;
      if (low >= high) break;
      swap(items[low], items[high]);
    }
    __sort_roughly(items, low, stop, levels, before);
    stop = low;
  }
}

template <class I, class F = less<>>
__host__ void sort(I first, I last, F before = F()) {
  const long n = last - first;
  int levels = 0;
  for (long rest = n; rest > 1; rest /= 2) levels += 2;
  __sort_roughly(first, 0, n, levels, before);
  for (long next = 1; next < n; ++next) {
    const bool is_least = next < 16 && before(first[next], first[0]);
    __decayed(decltype(*first)) held = move(first[next]);
    long hole = next;
    for (; hole > 0 && (is_least || before(held, first[hole - 1])); --hole)
      first[hole] = move(first[hole - 1]);
    first[hole] = move(held);
  }
}

// These two sort everything, which is one of the results that they may give.
template <class I, class F = less<>>
__host__ void partial_sort(I first, I middle, I last, F before = F()) {
  stable_sort(first, last, before);
}

template <class I, class F = less<>>
__host__ void nth_element(I first, I middle, I last, F before = F()) {
  stable_sort(first, last, before);
}

template <class I, class F>
__host__ I stable_partition(I first, I last, F holds) {
  stable_sort(first, last, [&](const auto& a, const auto& b) { return holds(a) && !holds(b); });
  return partition_point(first, last, holds);
}

}  // namespace std
