// std::array, and what it shares with std::vector and std::string.
namespace std {

// Access to the elements at `items`. It is declared once for const objects and once for others.
#define ELEMENTS(count, constness)                                                                   \
  constness T& operator[](size_t i) constness { return items[i]; }                                   \
  constness T& at(size_t i) constness {                                                              \
    if (i >= count) __library_throw("std::out_of_range, since at() is given an index past the end"); \
    return items[i];                                                                                 \
  }                                                                                                  \
  constness T& front() constness { return items[0]; }                                                \
  constness T& back() constness { return items[count - 1]; }                                         \
  constness T* data() constness { return items; }                                                    \
  constness T* begin() constness { return items; }                                                   \
  constness T* end() constness { return items + count; }                                             \
  __Reversed<constness T> rbegin() constness { return {end()}; }                                     \
  __Reversed<constness T> rend() constness { return {begin()}; }

#define SEQUENCE(count)                                              \
  typedef T value_type, &reference, *pointer, *iterator;             \
  typedef const T &const_reference, *const_pointer, *const_iterator; \
  typedef __Reversed<T> reverse_iterator;                            \
  typedef __Reversed<const T> const_reverse_iterator;                \
  typedef size_t size_type;                                          \
  typedef ptrdiff_t difference_type;                                 \
  size_t size() const { return count; }                              \
  bool empty() const { return count == 0; }                          \
  const T* cbegin() const { return begin(); }                        \
  const T* cend() const { return end(); }                            \
  ELEMENTS(count, )                                                  \
  ELEMENTS(count, const)

#define COMPARED(Own)                                                                                   \
  bool operator==(const Own& other) const { return equal(begin(), end(), other.begin(), other.end()); } \
  bool operator!=(const Own& other) const { return !(*this == other); }                                 \
  bool operator<(const Own& other) const {                                                              \
    return lexicographical_compare(begin(), end(), other.begin(), other.end());                         \
  }                                                                                                     \
  bool operator>(const Own& other) const { return other < *this; }

template <class T, size_t N>
struct array {
  T items[N];
  SEQUENCE(N);
  COMPARED(array);

  void fill(const T& value) {
    for (T& item : items) item = value;
  }
};

}  // namespace std
