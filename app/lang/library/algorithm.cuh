// <algorithm>, <numeric> and <iterator>. A container's iterators are plain pointers.
namespace std {

// Numbers go by value, so that these two fold to constants. The compiler makes a reference where one is
// needed.
template <class T>
constexpr typename __Only<!__is_class(T), T>::type min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr typename __Only<!__is_class(T), T>::type max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
typename __Only<__is_class(T), const T&>::type min(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
typename __Only<__is_class(T), const T&>::type max(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T, class F>
const T& min(const T& a, const T& b, F before) {
  return before(b, a) ? b : a;
}

template <class T, class F>
const T& max(const T& a, const T& b, F before) {
  return before(a, b) ? b : a;
}

template <class T>
constexpr T clamp(T x, T low, T high) {
  return x < low ? low : high < x ? high : x;
}

template <class T>
constexpr T gcd(T a, T b) {
  return b == 0 ? (a < 0 ? -a : a) : gcd<T>(b, a % b);
}

template <class T>
constexpr T lcm(T a, T b) {
  return a == 0 || b == 0 ? 0 : abs(a / gcd(a, b) * b);
}

template <class C>
auto begin(C& items) {
  return items.begin();
}

template <class C>
auto end(C& items) {
  return items.end();
}

template <class T, size_t N>
T* begin(T (&items)[N], int = 0) {
  return items;
}

template <class T, size_t N>
T* end(T (&items)[N], int = 0) {
  return items + N;
}

template <class T, size_t N>
constexpr size_t size(T (&items)[N]) {
  return N;
}

template <class I>
long distance(I first, I last) {
  return last - first;
}

template <class I>
I next(I at, long n = 1) {
  return at + n;
}

template <class I>
I prev(I at, long n = 1) {
  return at - n;
}

template <class I>
void advance(I& at, long n) {
  at = at + n;
}

template <class T>
struct __Reversed {
  T* after;
  T* base() const { return after; }
  operator __Reversed<const T>() const { return {after}; }
  T& operator*() const { return after[-1]; }
  T* operator->() const { return after - 1; }
  T& operator[](long i) const { return after[-1 - i]; }
  __Reversed& operator++() { return --after, *this; }
  __Reversed& operator--() { return ++after, *this; }
  __Reversed operator++(int) { return {after--}; }
  __Reversed operator+(long n) const { return {after - n}; }
  __Reversed operator-(long n) const { return {after + n}; }
  long operator-(__Reversed other) const { return other.after - after; }
  bool operator==(__Reversed other) const { return after == other.after; }
  bool operator!=(__Reversed other) const { return after != other.after; }
  bool operator<(__Reversed other) const { return after > other.after; }
};

template <class C>
struct back_insert_iterator {
  C* items;
  back_insert_iterator& operator*() { return *this; }
  back_insert_iterator& operator++() { return *this; }
  back_insert_iterator& operator++(int) { return *this; }
  template <class V>
  void operator=(V&& value) {
    items->push_back(forward<V>(value));
  }
};

template <class C>
back_insert_iterator<C> back_inserter(C& items) {
  return {&items};
}

template <class I, class V>
void fill(I at, I last, const V& value) {
  for (; at != last; ++at) *at = value;
}

template <class I, class V>
I fill_n(I to, long count, const V& value) {
  for (; count > 0; --count, ++to) *to = value;
  return to;
}

template <class I, class V>
void iota(I at, I last, V value) {
  for (; at != last; ++at) *at = value, ++value;
}

template <class I, class F>
void generate(I at, I last, F make) {
  for (; at != last; ++at) *at = make();
}

template <class I, class F>
I generate_n(I to, long count, F make) {
  for (; count > 0; --count, ++to) *to = make();
  return to;
}

template <class I, class F>
F for_each(I at, I last, F visit) {
  for (; at != last; ++at) visit(*at);
  return visit;
}

template <class I, class O, class F>
O transform(I at, I last, O to, F change) {
  for (; at != last; ++at) *to = change(*at), ++to;
  return to;
}

template <class I, class J, class O, class F>
O transform(I at, I last, J other, O to, F combine) {
  for (; at != last; ++at) *to = combine(*at, *other), ++to, ++other;
  return to;
}

template <class I, class O>
O copy(I at, I last, O to) {
  for (; at != last; ++at) *to = *at, ++to;
  return to;
}

template <class I, class O>
O move(I at, I last, O to) {
  for (; at != last; ++at) *to = move(*at), ++to;
  return to;
}

template <class I, class O>
O copy_n(I at, long count, O to) {
  return copy(at, at + count, to);
}

template <class I, class O, class F>
O copy_if(I at, I last, O to, F holds) {
  for (; at != last; ++at)
    if (holds(*at)) *to = *at, ++to;
  return to;
}

template <class I, class O>
O reverse_copy(I first, I at, O to) {
  while (at != first) *to = *--at, ++to;
  return to;
}

template <class I, class F>
long count_if(I at, I last, F holds) {
  long n = 0;
  for (; at != last; ++at) n += bool(holds(*at));
  return n;
}

template <class I, class V>
long count(I at, I last, const V& value) {
  long n = 0;
  for (; at != last; ++at) n += *at == value;
  return n;
}

template <class I, class F>
I find_if(I at, I last, F holds) {
  for (; at != last; ++at)
    if (holds(*at)) break;
  return at;
}

template <class I, class F>
I find_if_not(I at, I last, F holds) {
  for (; at != last; ++at)
    if (!holds(*at)) break;
  return at;
}

template <class I, class V>
I find(I at, I last, const V& value) {
  for (; at != last; ++at)
    if (*at == value) break;
  return at;
}

template <class I, class F>
bool all_of(I at, I last, F holds) {
  return find_if_not(at, last, holds) == last;
}

template <class I, class F>
bool any_of(I at, I last, F holds) {
  return find_if(at, last, holds) != last;
}

template <class I, class F>
bool none_of(I at, I last, F holds) {
  return find_if(at, last, holds) == last;
}

template <class I, class V>
void replace(I at, I last, const V& old, const V& value) {
  for (; at != last; ++at)
    if (*at == old) *at = value;
}

template <class I, class F, class V>
void replace_if(I at, I last, F holds, const V& value) {
  for (; at != last; ++at)
    if (holds(*at)) *at = value;
}

template <class I, class F>
I remove_if(I at, I last, F holds) {
  I to = at = find_if(at, last, holds);
  if (at != last)
    for (++at; at != last; ++at)
      if (!holds(*at)) *to = move(*at), ++to;
  return to;
}

template <class I, class V>
I remove(I at, I last, const V& value) {
  return remove_if(at, last, [&](const auto& item) { return item == value; });
}

template <class I>
void reverse(I at, I last) {
  for (long i = 0, n = last - at; i < n / 2; ++i) swap(at[i], at[n - 1 - i]);
}

template <class I>
I rotate(I first, I middle, I last) {
  reverse(first, middle), reverse(middle, last), reverse(first, last);
  return first + (last - middle);
}

template <class I, class J>
J swap_ranges(I at, I last, J other) {
  for (; at != last; ++at) swap(*at, *other), ++other;
  return other;
}

template <class I, class J, class F = equal_to<>>
pair<I, J> mismatch(I at, I last, J other, F same = F()) {
  for (; at != last; ++at)
    if (same(*at, *other))
      ++other;
    else
      break;
  return {at, other};
}

template <class I, class J, class F = equal_to<>>
bool equal(I at, I last, J other, F same = F()) {
  return mismatch(at, last, other, same).first == last;
}

template <class I, class J>
bool equal(I at, I last, J other, J other_last) {
  return last - at == other_last - other && equal(at, last, other);
}

template <class I, class F = equal_to<>>
I unique(I at, I last, F same = F()) {
  I to = at;
  if (at == last) return at;
  for (++at; at != last; ++at)
    if (!same(*to, *at) && ++to != at) *to = move(*at);
  return ++to;
}

template <class I, class F = less<>>
I min_element(I at, I last, F before = F()) {
  I best = at;
  for (; at != last; ++at)
    if (before(*at, *best)) best = at;
  return best;
}

template <class I, class F = less<>>
I max_element(I at, I last, F before = F()) {
  I best = at;
  for (; at != last; ++at)
    if (before(*best, *at)) best = at;
  return best;
}

template <class I, class F = less<>>
pair<I, I> minmax_element(I at, I last, F before = F()) {
  I least = min_element(at, last, before), most = at;
  for (; at != last; ++at)
    if (!before(*at, *most)) most = at;
  return {least, most};
}

template <class T>
T min(initializer_list<T> values) {
  return *min_element(values.begin(), values.end());
}

template <class T>
T max(initializer_list<T> values) {
  return *max_element(values.begin(), values.end());
}

template <class I, class F = less<>>
bool is_sorted(I at, I last, F before = F()) {
  for (long i = 1; i < last - at; ++i)
    if (before(at[i], at[i - 1])) return false;
  return true;
}

template <class I, class F>
I partition_point(I at, I last, F holds) {
  while (at != last)
    if (I middle = at + (last - at) / 2; holds(*middle))
      at = middle + 1;
    else
      last = middle;
  return at;
}

template <class I, class V, class F = less<>>
I lower_bound(I at, I last, const V& value, F before = F()) {
  return partition_point(at, last, [&](const auto& item) { return before(item, value); });
}

template <class I, class V, class F = less<>>
I upper_bound(I at, I last, const V& value, F before = F()) {
  return partition_point(at, last, [&](const auto& item) { return !before(value, item); });
}

template <class I, class V, class F = less<>>
bool binary_search(I at, I last, const V& value, F before = F()) {
  at = lower_bound(at, last, value, before);
  return at != last && !before(value, *at);
}

template <class I, class J, class O, class F = less<>>
O merge(I at, I last, J other, J other_last, O to, F before = F()) {
  for (; at != last && other != other_last; ++to)
    if (before(*other, *at))
      *to = *other, ++other;
    else
      *to = *at, ++at;
  return copy(other, other_last, copy(at, last, to));
}

template <class I, class J>
bool lexicographical_compare(I at, I last, J other, J other_last) {
  for (; at != last && other != other_last; ++at, ++other) {
    if (*at < *other) return true;
    if (*other < *at) return false;
  }
  return other != other_last;
}

template <class I, class V, class F = plus<>>
V accumulate(I at, I last, V sum, F add = F()) {
  for (; at != last; ++at) sum = add(move(sum), *at);
  return sum;
}

template <class I, class J, class V, class F = plus<>, class G = multiplies<>>
V inner_product(I at, I last, J other, V sum, F add = F(), G times = G()) {
  for (; at != last; ++at) sum = add(sum, times(*at, *other)), ++other;
  return sum;
}

template <class I, class O, class V, class F = plus<>>
O exclusive_scan(I at, I last, O to, V sum, F add = F()) {
  for (; at != last; ++at) {
    const V old = sum;
    sum = add(sum, *at);
    *to = old, ++to;
  }
  return to;
}

template <class I, class O, class F = plus<>>
O partial_sum(I at, I last, O to, F add = F()) {
  if (at == last) return to;
  auto sum = *at;
  for (*to = sum, ++to, ++at; at != last; ++at, ++to) *to = sum = add(sum, *at);
  return to;
}

template <class I, class O, class F = plus<>>
O inclusive_scan(I at, I last, O to, F add = F()) {
  return partial_sum(at, last, to, add);
}

template <class I, class O, class F = minus<>>
O adjacent_difference(I at, I last, O to, F subtract = F()) {
  if (at == last) return to;
  auto old = *at;
  for (*to = old, ++to, ++at; at != last; ++at, ++to) {
    auto own = *at;
    *to = subtract(own, old);
    old = own;
  }
  return to;
}

// In fours, as libstdc++ adds them, which shows in the last digits of a float.
template <class I, class V, class F = plus<>>
V reduce(I at, I last, V sum, F add = F()) {
  for (; last - at >= 4; at = at + 4) {
    const V front = add(at[0], at[1]), back = add(at[2], at[3]), both = add(front, back);
    sum = add(sum, both);
  }
  return accumulate(at, last, sum, add);
}

template <class I>
auto reduce(I at, I last) {
  return reduce(at, last, __decayed(decltype(*at))());
}

}  // namespace std
