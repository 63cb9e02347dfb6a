// std::vector. It copies, moves and destroys its elements in the order in which libstdc++ does.
// Where no code of the user's could tell, it moves their bytes instead.
namespace std {

template <class T>
struct vector {
  T* items = nullptr;
  size_t length = 0, room = 0;
  SEQUENCE(length);
  COMPARED(vector);

  __host__ vector() {}
  __host__ explicit vector(size_t n) { resize(n); }
  __host__ vector(size_t n, const T& value) { __fill_fresh(n, value); }
  __host__ vector(const vector& other) { __copy_fresh(other.items, other.length); }
  __host__ vector(vector&& other) noexcept { swap(other); }
  __host__ vector(initializer_list<T> values) { __copy_fresh(values.first, values.count); }
  template <class U>
  __host__ vector(U* first, U* last) {
    __copy_fresh(first, last - first);
  }
  template <class I>
  __host__ vector(I first, I last) {
    if constexpr (__is_number(I))
      __fill_fresh(first, last);
    else
      for (; first != last; ++first) emplace_back(*first);
  }
  __host__ ~vector() {
    clear();
    free(items);
  }

  vector& operator=(const vector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  vector& operator=(vector&& other) noexcept {
    vector(move(other)).swap(*this);
    return *this;
  }
  vector& operator=(initializer_list<T> values) {
    assign(values);
    return *this;
  }
  void assign(initializer_list<T> values) { assign(values.begin(), values.end()); }
  void assign(size_t n, const T& value) {
    if (n > room) return vector(n, value).swap(*this);
    if constexpr (__is_plain(T)) {
      const T held = value;
      __repeat(items, &held, sizeof(T), length = n);
    } else {
      fill_n(items, min(n, length), value);
      while (length < n) __construct(items[length++], value);
      __truncate(n);
    }
  }
  template <class U>
  void assign(U* first, U* last) {
    const size_t n = last - first;
    if (n > room) return vector(first, last).swap(*this);
    const size_t kept = __is_plain(T) ? 0 : min(n, length);
    copy(first, first + kept, items);
    __copy_into(items + kept, first + kept, n - kept);
    __truncate(n);
    length = n;
  }
  void swap(vector& other) {
    std::swap(items, other.items);
    std::swap(length, other.length);
    std::swap(room, other.room);
  }

  size_t capacity() const { return room; }
  void reserve(size_t n) {
    if (n > room) __relocate_to(__allocate(n), n, length, 0);
  }
  void shrink_to_fit() {
    if (length < room) __move_to(__allocate(length), length, length, 0);
  }
  void clear() { __truncate(0); }
  void pop_back() { __destroy(items[--length]); }

  void resize(size_t n) {
    if (n <= length) return __truncate(n);
    const size_t more = n - length;
    T* fresh = __room_for(more);
    memset(fresh + length, 0, more * sizeof(T));
    if constexpr (!__is_plain(T)) __construct_all(fresh + length, more);
    __settle(fresh, length, more);
  }
  void resize(size_t n, const T& value) {
    if (n <= length)
      __truncate(n);
    else
      insert(end(), n - length, value);
  }

  // The new element is made before the old ones move, as its arguments may refer to them.
#define APPEND(...)                                 \
  T* fresh = length < room ? items : __room_for(1); \
  __construct(__VA_ARGS__);                         \
  if (fresh == items)                               \
    ++length;                                       \
  else                                              \
    __settle(fresh, length, 1)
  void push_back(const T& value) { APPEND(fresh[length], value); }
  void push_back(T&& value) { APPEND(fresh[length], move(value)); }
  T& emplace_back() {
    APPEND(fresh[length]);
    return back();
  }
  template <class A>
  T& emplace_back(A&& a) {
    APPEND(fresh[length], forward<A>(a));
    return back();
  }
#define FIRST
#define UNPACKED(...) __VA_ARGS__
#define EMPLACE(parameters, arguments)         \
  T& emplace_back parameters {                 \
    APPEND(fresh[length], UNPACKED arguments); \
    return back();                             \
  }
  FORWARDING(EMPLACE);

  T* insert(const T* at, const T& value) {
    if (length < room && at != end()) return insert(at, T(value));
    return __insert_fresh(at - items, value);
  }
  T* insert(const T* at, T&& value) {
    const size_t place = at - items;
    if (length == room || place == length) return __insert_fresh(place, move(value));
    __shift_up(place, 1);
    items[place] = move(value);
    ++length;
    return items + place;
  }
  T* insert(const T* at, size_t n, const T& value) {
    const size_t place = at - items;
    if (n == 0 || length + n > room) return __insert_copies<true>(place, &value, n);
    const T held = value;
    return __insert_copies<true>(place, &held, n);
  }
  T* insert(const T* at, initializer_list<T> values) { return insert(at, values.begin(), values.end()); }
  template <class U>
  T* insert(const T* at, U* first, U* last) {
    return __insert_copies<false>(at - items, first, last - first);
  }

  T* erase(const T* at) { return erase(at, at + 1); }
  T* erase(const T* first, const T* last) {
    if (first == last) return (T*)first;
    if constexpr (__is_plain(T))
      memmove((T*)first, last, (end() - last) * sizeof(T));
    else
      std::move((T*)last, end(), (T*)first);
    __truncate(length - (last - first));
    return (T*)first;
  }

  static T* __allocate(size_t n) { return n == 0 ? nullptr : (T*)malloc(n * sizeof(T)); }
  size_t __grown(size_t more) const { return length + max(length, more); }
  // The present storage if `more` elements fit in it, and else a larger one.
  T* __room_for(size_t more) { return length + more <= room ? items : __allocate(__grown(more)); }
  // Counts the n elements that were made at `place` in what __room_for gave.
  void __settle(T* fresh, size_t place, size_t n) {
    if (fresh != items) __relocate_to(fresh, __grown(n), place, n);
    length += n;
  }
  void __truncate(size_t n) {
    if constexpr (!__is_plain(T))
      for (size_t i = n; i < length; ++i) __destroy(items[i]);
    if (n < length) length = n;
  }

  static void __fill_into(T* to, const T& value, size_t n) {
    if constexpr (__is_plain(T))
      __repeat(to, &value, sizeof(T), n);
    else
      for (size_t i = 0; i < n; ++i) __construct(to[i], value);
  }
  static void __copy_into(T* to, const T* from, size_t n) {
    if constexpr (!__is_plain(T))
      __copy_all(to, from, n);
    else if (n > 0)
      memmove(to, from, n * sizeof(T));
  }
  template <class U>
  static void __copy_into(T* to, const U* from, size_t n) {
    for (size_t i = 0; i < n; ++i) __construct(to[i], from[i]);
  }
  // These two are for a vector that has no storage yet.
  void __fill_fresh(size_t n, const T& value) {
    items = __allocate(length = room = n);
    if (n > 0) __fill_into(items, value, n);
  }
  template <class U>
  void __copy_fresh(const U* first, size_t n) {
    items = __allocate(length = room = n);
    __copy_into(items, first, n);
  }

  // Makes the elements from `first` up to `last` again at `to`. One whose move constructor may throw is
  // copied.
  void __transfer(T* to, size_t first, size_t last) {
    if constexpr (__is_trivially_relocatable(T)) {
      if (first < last) memcpy(to, items + first, (last - first) * sizeof(T));
    } else if constexpr (__is_nothrow_move_constructible(T) || !__is_copy_constructible(T)) {
      for (size_t i = first; i < last; ++i) __construct(*to++, move(items[i]));
    } else {
      __copy_all(to, items + first, last - first);
    }
  }
  // Ends the old elements, once all have been transferred.
  void __leave_for(T* fresh, size_t capacity) {
    if constexpr (!__is_trivially_relocatable(T))
      for (size_t i = 0; i < length; ++i) __destroy(items[i]);
    __adopt(fresh, capacity);
  }
  // Takes the elements to new storage, and leaves a gap at `place`.
  void __move_to(T* fresh, size_t capacity, size_t place, size_t gap) {
    __transfer(fresh, 0, place);
    __transfer(fresh + place + gap, place, length);
    __leave_for(fresh, capacity);
  }
  // The same, but if nothing can throw, each is destroyed as soon as it has moved.
  void __relocate_to(T* fresh, size_t capacity, size_t place, size_t gap) {
    if constexpr (__is_trivially_relocatable(T) || !__is_nothrow_move_constructible(T)) {
      __move_to(fresh, capacity, place, gap);
    } else {
      for (size_t i = 0; i < length; ++i) {
        __construct(fresh[i < place ? i : i + gap], move(items[i]));
        __destroy(items[i]);
      }
      __adopt(fresh, capacity);
    }
  }
  void __adopt(T* fresh, size_t capacity) {
    free(items);
    items = fresh;
    room = capacity;
  }

  // Moves the elements from `place` on up by n, within the storage. Those that pass the end are constructed.
  void __shift_up(size_t place, size_t n) {
    if constexpr (__is_plain(T)) {
      memmove(items + place + n, items + place, (length - place) * sizeof(T));
    } else {
      const size_t first_past = length - min(n, length - place);
      for (size_t i = first_past; i < length; ++i) __construct(items[i + n], move(items[i]));
      for (size_t i = first_past; i > place; --i) items[i - 1 + n] = move(items[i - 1]);
    }
  }
  // At the end, or into new storage.
  template <class A>
  T* __insert_fresh(size_t place, A&& value) {
    T* fresh = __room_for(1);
    __construct(fresh[place], forward<A>(value));
    __settle(fresh, place, 1);
    return items + place;
  }
  // Copies the n elements at `from`, or repeats the first.
  template <bool kRepeats, class U>
  T* __insert_copies(size_t place, const U* from, size_t n) {
    if (n == 0) return items + place;
    T* fresh = __room_for(n);
    const size_t assigned = fresh == items ? min(n, length - place) : 0;
    if constexpr (kRepeats) __fill_into(fresh + place + assigned, *from, n - assigned);
    if (fresh != items) __transfer(fresh, 0, place);
    if constexpr (!kRepeats) __copy_into(fresh + place + assigned, from + assigned, n - assigned);
    if (fresh == items) {
      __shift_up(place, n);
    } else {
      __transfer(fresh + place + n, place, length);
      __leave_for(fresh, __grown(n));
    }
    for (size_t i = 0; i < assigned; ++i) items[place + i] = from[kRepeats ? 0 : i];
    length += n;
    return items + place;
  }
};

template <class T>
void swap(vector<T>& a, vector<T>& b) {
  a.swap(b);
}

#undef APPEND
#undef FIRST
#undef UNPACKED
#undef EMPLACE
#undef FORWARDING
#undef COMPARED

}  // namespace std
