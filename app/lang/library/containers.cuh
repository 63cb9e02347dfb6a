// clang-format off
// std::array and std::vector.
namespace std {

#define SEQUENCE(count) \
  typedef T value_type; typedef T* iterator; typedef const T* const_iterator; typedef size_t size_type; \
  size_t size() const { return count; } \
  bool empty() const { return count == 0; } \
  T& operator[](size_t i) const { return ((T*)items)[i]; } \
  T& at(size_t i) const { if (i >= size()) __library_throw("std::out_of_range, since at() is given an index past the end"); return ((T*)items)[i]; } \
  T& front() const { return ((T*)items)[0]; } \
  T& back() const { return ((T*)items)[count - 1]; } \
  T* data() const { return (T*)items; } \
  T* begin() const { return data(); } \
  T* end() const { return data() + count; } \
  const T* cbegin() const { return begin(); } \
  const T* cend() const { return end(); } \
  __Reversed<T> rbegin() const { return {end()}; } \
  __Reversed<T> rend() const { return {begin()}; }
#define COMPARED(Own) \
  bool operator==(const Own& other) const { return equal(begin(), end(), other.begin(), other.end()); } \
  bool operator!=(const Own& other) const { return !(*this == other); } \
  bool operator<(const Own& other) const { \
    const size_t i = mismatch(begin(), begin() + min(size(), other.size()), other.begin()).first - begin(); \
    return i < other.size() && (i == size() || (*this)[i] < other[i]); \
  }

template <class T, size_t N>
struct array {
  T items[N];
  SEQUENCE(N)
  COMPARED(array)
  void fill(const T& value) { for (T& item : items) item = value; }
};

// Elements move by their bytes when it grows, so that no constructor runs.
template <class T>
struct vector {
  T* items = nullptr;
  size_t length = 0, room = 0;
  SEQUENCE(length)
  COMPARED(vector)
  __host__ vector() {}
  __host__ explicit vector(size_t n) { resize(n); }
  __host__ vector(size_t n, const T& value) { resize(n, value); }
  __host__ vector(const vector& other) { append(other.items, other.length); }
  __host__ vector(vector&& other) { swap(other); }
  __host__ vector(initializer_list<T> values) { append(values.first, values.count); }
  template <class U> __host__ vector(U* first, U* last) { insert(end(), first, last); }
  template <class I> __host__ vector(I first, I last) { if constexpr (__is_number(I)) resize(first, last); else copy(first, last, back_inserter(*this)); }
  __host__ ~vector() { clear(); free(items); }
  vector& operator=(const vector& other) { if (this != &other) clear(), append(other.items, other.length); return *this; }
  vector& operator=(vector&& other) { vector(move(other)).swap(*this); return *this; }
  void swap(vector& other) { std::swap(items, other.items); std::swap(length, other.length); std::swap(room, other.room); }

  size_t capacity() const { return room; }
  void reserve(size_t n) { if (n > room) items = (T*)realloc(items, (room = n) * sizeof(T)); }
  void shrink_to_fit() { items = (T*)realloc(items, (room = length) * sizeof(T)); }
  void clear() { __destroy_all(items, length); length = 0; }
  void pop_back() { __destroy(items[--length]); }
  void push_back(T value) { __construct(*open(length, 1), move(value)); }
  T& emplace_back() { __construct(*open(length, 1)); return back(); }
  template <class A> T& emplace_back(A&& a) { if (length == room) push_back(T(forward<A>(a))); else __construct(items[length++], forward<A>(a)); return back(); }
#define FIRST
#define UNPACKED(...) __VA_ARGS__
#define EMPLACE(parameters, arguments) T& emplace_back parameters { if (length == room) push_back(T arguments); else __construct(items[length++], UNPACKED arguments); return back(); }
  FORWARDING(EMPLACE)
#undef FIRST
#undef UNPACKED
#undef EMPLACE
#undef FORWARDING
  T* insert(const T* at, T value) { T* place = open(at - items, 1); __construct(*place, move(value)); return place; }
  T* insert(const T* at, size_t n, T value) { T* place = open(at - items, n); for (size_t i = 0; i < n; ++i) __construct(place[i], value); return place; }
  T* insert(const T* at, initializer_list<T> values) { return insert(at, values.begin(), values.end()); }
  template <class U> T* insert(const T* at, U* first, U* last) { T* place = open(at - items, last - first); for (long i = 0; i < last - first; ++i) __construct(place[i], first[i]); return place; }
  T* erase(const T* at) { return erase(at, at + 1); }
  T* erase(const T* first, const T* last) { __destroy_all((T*)first, last - first); memmove((T*)first, last, (end() - last) * sizeof(T)); length -= last - first; return (T*)first; }
  void assign(size_t n, T value) { clear(); resize(n, value); }
  void assign(initializer_list<T> values) { clear(); append(values.first, values.count); }
  template <class U> void assign(U* first, U* last) { clear(); insert(end(), first, last); }
  void resize(size_t n) {
    if constexpr (__is_plain(T)) resize(n, T());
    else if (n < length) erase(items + n, end());
    else { const size_t more = n - length; __construct_all((T*)memset(open(length, more), 0, more * sizeof(T)), more); }
  }
  void resize(size_t n, T value) {
    if (n < length) erase(items + n, end());
    else if constexpr (__is_plain(T)) { const size_t more = n - length; __repeat(open(length, more), &value, sizeof(T), more); }
    else insert(end(), n - length, value);
  }

  void append(const T* first, size_t n) { if constexpr (__is_plain(T)) memcpy(open(length, n), first, n * sizeof(T)); else __copy_all(open(length, n), first, n); }
  // Makes a gap of n elements that have yet to be constructed.
  T* open(size_t place, size_t n) {
    if (length + n > room) reserve(length + max(length, n));
    if (place < length) memmove(items + place + n, items + place, (length - place) * sizeof(T));
    length += n;
    return items + place;
  }
};
#undef COMPARED

}  // namespace std
