// clang-format off
// The part of the C++ library that course programs use. Iterators are plain pointers.
namespace std {

typedef decltype(nullptr) nullptr_t;

template <class T>
struct initializer_list {
  const T* first;
  size_t count;
  const T* begin() const { return first; }
  const T* end() const { return first + count; }
  size_t size() const { return count; }
};

template <class A, class B> struct pair { A first; B second; };
template <class A, class B> pair<A, B> make_pair(A first, B second) { return {first, second}; }
template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T x, T low, T high) { return x < low ? low : high < x ? high : x; }
template <class T> T& move(T& x) { return x; }
template <class T> void swap(T& a, T& b) { T old = a; a = b; b = old; }
template <class C> auto begin(C& items) { return items.begin(); }
template <class C> auto end(C& items) { return items.end(); }
template <class T, size_t N> T* begin(T (&items)[N], int = 0) { return items; }
template <class T, size_t N> T* end(T (&items)[N], int = 0) { return items + N; }
template <class T, size_t N> constexpr size_t size(T (&items)[N]) { return N; }

template <class T, class V> void fill(T* at, T* last, V value) { for (; at < last; ++at) *at = value; }
template <class T, class V> void fill_n(T* at, size_t count, V value) { fill(at, at + count, value); }
template <class T, class V> void iota(T* at, T* last, V value) { for (; at < last; ++at, ++value) *at = value; }
template <class T, class F> void generate(T* at, T* last, F make) { for (; at < last; ++at) *at = make(); }
template <class T, class F> void generate_n(T* at, size_t count, F make) { generate(at, at + count, make); }
template <class C> struct back_insert_iterator { C* items; };
template <class C> back_insert_iterator<C> back_inserter(C& items) { return {&items}; }
template <class C, class F> void generate_n(back_insert_iterator<C> to, size_t count, F make) { while (count-- > 0) to.items->push_back(make()); }
template <class T, class F> void for_each(T* at, T* last, F visit) { for (; at < last; ++at) visit(*at); }
template <class T, class U, class F> U* transform(T* at, T* last, U* to, F change) { for (; at < last; ++at) *to++ = change(*at); return to; }
template <class T, class U, class V, class F> V* transform(T* at, T* last, U* other, V* to, F combine) { for (; at < last; ++at) *to++ = combine(*at, *other++); return to; }
template <class T, class F> long count_if(T* at, T* last, F holds) { long n = 0; for (; at < last; ++at) n += bool(holds(*at)); return n; }
template <class T, class F> bool all_of(T* at, T* last, F holds) { return count_if(at, last, holds) == last - at; }
template <class T, class F> bool any_of(T* at, T* last, F holds) { return count_if(at, last, holds) > 0; }
template <class T, class U> U* copy(T* at, T* last, U* to) { for (; at < last; ++at) *to++ = *at; return to; }
template <class T, class V> V accumulate(T* at, T* last, V sum) { for (; at < last; ++at) sum = sum + *at; return sum; }
template <class T, class U, class V> V inner_product(T* at, T* last, U* other, V sum) { for (; at < last; ++at) sum = sum + *at * *other++; return sum; }
template <class T, class U> void partial_sum(T* at, T* last, U* to) { for (U sum = 0; at < last; ++at) *to++ = sum += *at; }
template <class T, class V> long count(T* at, T* last, V value) { long n = 0; for (; at < last; ++at) n += *at == value; return n; }
template <class T, class V> T* find(T* at, T* last, V value) { for (; at < last; ++at) if (*at == value) break; return at; }
template <class T, class U> bool equal(T* at, T* last, U* other) { for (; at < last; ++at) if (!(*at == *other++)) return false; return true; }
template <class T> T* max_element(T* at, T* last) { T* best = at; for (; at < last; ++at) if (*best < *at) best = at; return best; }
template <class T> T* min_element(T* at, T* last) { T* best = at; for (; at < last; ++at) if (*at < *best) best = at; return best; }
template <class T> void reverse(T* at, T* last) { for (long i = 0, n = last - at; i < n / 2; ++i) swap(at[i], at[n - 1 - i]); }
template <class T> bool is_sorted(T* at, T* last) { for (++at; at < last; ++at) if (*at < at[-1]) return false; return true; }
template <class T>
void sort(T* first, T* last) {
  for (long n = last - first, gap = n / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11)
    for (long i = gap; i < n; ++i)
      for (long j = i; j >= gap && first[j] < first[j - gap]; j -= gap) swap(first[j], first[j - gap]);
}

#define SEQUENCE(count) \
  typedef T value_type; typedef T* iterator; typedef const T* const_iterator; typedef size_t size_type; \
  size_t size() const { return count; } \
  bool empty() const { return count == 0; } \
  T& operator[](size_t i) const { return ((T*)items)[i]; } \
  T& at(size_t index) const { return assert(index < size()), ((T*)items)[index]; } \
  T& front() const { return ((T*)items)[0]; } \
  T& back() const { return ((T*)items)[count - 1]; } \
  T* data() const { return (T*)items; } \
  T* begin() const { return data(); } \
  T* end() const { return data() + count; } \
  const T* cbegin() const { return begin(); } \
  const T* cend() const { return end(); }

template <class T, size_t N>
struct array {
  T items[N];
  SEQUENCE(N)
  void fill(const T& value) { for (T& item : items) item = value; }
  bool operator==(const array& other) const { return equal(begin(), end(), other.begin()); }
};

template <class T>
struct vector {
  T* items = nullptr;
  size_t length = 0, room = 0;
  SEQUENCE(length)
  __host__ vector() {}
  __host__ explicit vector(size_t n) { resize(n); }
  __host__ vector(size_t n, const T& value) { resize(n, value); }
  __host__ vector(const vector& other) { append(other.items, other.length); }
  __host__ vector(initializer_list<T> values) { append(values.first, values.count); }
  template <class U> __host__ vector(U* first, U* last) { for (reserve(last - first); first < last; ++first) push_back(*first); }
  __host__ ~vector() { clear(); free(items); }
  vector& operator=(const vector& other) { if (this != &other) clear(), append(other.items, other.length); return *this; }
  bool operator==(const vector& other) const { return length == other.length && equal(begin(), end(), other.begin()); }
  bool operator!=(const vector& other) const { return !(*this == other); }
  size_t capacity() const { return room; }
  void reserve(size_t n) { if (n > room) items = (T*)realloc(items, (room = n) * sizeof(T)); }
  void clear() { __destroy_all(items, length); length = 0; }
  void pop_back() { __destroy(items[--length]); }
  void push_back(T value) { if (length == room) reserve(2 * room + (room == 0)); memcpy(items + length++, &value, sizeof(T)); }
  void emplace_back(T value) { push_back(value); }
  void assign(size_t n, const T& value) { clear(); resize(n, value); }
  void resize(size_t n) { resize(n, T()); }
  void resize(size_t n, const T& value) {
    reserve(n);
    if (n < length) __destroy_all(items + n, length - n);
    else if (__is_plain(T)) __repeat(items + length, &value, sizeof(T), n - length);
    else for (size_t i = length; i < n; ++i) __construct(items[i], value);
    length = n;
  }
  void append(const T* first, size_t n) {
    reserve(length + n);
    if (__is_plain(T)) memcpy(items + length, first, n * sizeof(T));
    else __copy_all(items + length, first, n);
    length += n;
  }
  void swap(vector& other) { std::swap(items, other.items); std::swap(length, other.length); std::swap(room, other.room); }
};
#undef SEQUENCE

template <class T>
struct numeric_limits {
  static constexpr bool is_integer = T(0.5) == 0;
  static constexpr bool is_signed = T(-1) < 0;
  static constexpr T max() { return !is_integer ? T(sizeof(T) == 4 ? FLT_MAX : DBL_MAX) : T(ULONG_MAX >> (64 - 8 * sizeof(T) + is_signed)); }
  static constexpr T lowest() { return !is_signed ? 0 : -max() - is_integer; }
  static constexpr T min() { return is_integer ? lowest() : T(sizeof(T) == 4 ? FLT_MIN : DBL_MIN); }
  static constexpr T epsilon() { return T(sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON); }
  static constexpr T infinity() { return is_integer ? 0 : T(INFINITY); }
};

template <long N, long D = 1>
struct ratio {
  static constexpr long num = N, den = D;
};
typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {
template <class T, class Unit = ratio<1>>
struct duration {
  T ticks;
  duration() : ticks(0) {}
  explicit duration(T n) : ticks(n) {}
  template <class U, class Other>
  duration(const duration<U, Other>& d) : ticks(1.0 * d.ticks * Other::num * Unit::den / Other::den / Unit::num) {}
  T count() const { return ticks; }
  duration operator+(duration d) const { return duration(ticks + d.ticks); }
  duration operator-(duration d) const { return duration(ticks - d.ticks); }
  void operator+=(duration d) { ticks += d.ticks; }
};
typedef duration<long> seconds;
typedef duration<long, milli> milliseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, nano> nanoseconds;
template <class To, class From> To duration_cast(From d) { return d; }
struct steady_clock {
  typedef nanoseconds time_point;
  static time_point now() { return time_point(__nanoseconds()); }
};
typedef steady_clock high_resolution_clock, system_clock;
template <class Clock>
struct time_point {
  nanoseconds since;
  time_point(nanoseconds d = nanoseconds()) : since(d) {}
  nanoseconds operator-(time_point earlier) const { return since - earlier.since; }
};
}  // namespace chrono

}  // namespace std
