// <utility>, <functional>, <limits> and <memory>.
namespace std {

typedef decltype(nullptr) nullptr_t;
typedef long streamsize, streamoff, streampos;

template <class T>
struct initializer_list {
  const T* first;
  size_t count;
  const T* begin() const { return first; }
  const T* end() const { return first + count; }
  size_t size() const { return count; }
};

template <class T>
struct __Referent {
  typedef T type;
};

template <class T>
struct __Referent<T&> {
  typedef T type;
};

// As a function's result, its `type` takes that function out of the choice unless the condition holds.
template <bool kHolds, class T>
struct __Only {};
template <class T>
struct __Only<true, T> {
  typedef T type;
};

template <class T>
typename __Referent<T>::type&& move(T&& x) {
  return (typename __Referent<T>::type&&)x;
}

template <class T>
T&& forward(T& x) {
  return (T&&)x;
}

template <class T>
void swap(T& a, T& b) {
  T old = move(a);
  a = move(b);
  b = move(old);
}

template <class T, class U>
T exchange(T& x, U&& value) {
  T old = move(x);
  x = forward<U>(value);
  return old;
}

template <class A, class B>
struct pair {
  A first;
  B second;
  pair() : first(), second() {}
  pair(const A& a, const B& b) : first(a), second(b) {}
  pair(const A& a, B&& b) : first(a), second(move(b)) {}
  pair(A&& a, const B& b) : first(move(a)), second(b) {}
  pair(A&& a, B&& b) : first(move(a)), second(move(b)) {}
  template <class C, class D>
  pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
  bool operator==(const pair& other) const { return first == other.first && second == other.second; }
  bool operator!=(const pair& other) const { return !(*this == other); }
  bool operator<(const pair& other) const {
    return first < other.first || (!(other.first < first) && second < other.second);
  }
  bool operator>(const pair& other) const { return other < *this; }
};

template <class A, class B>
pair<__decayed(A), __decayed(B)> make_pair(A&& first, B&& second) {
  return {forward<A>(first), forward<B>(second)};
}

#define FUNCTOR(name, sign)                                            \
  template <class T = void>                                            \
  struct name {                                                        \
    auto operator()(const T& a, const T& b) const { return a sign b; } \
  };                                                                   \
  template <>                                                          \
  struct name<void> {                                                  \
    template <class A, class B>                                        \
    auto operator()(const A& a, const B& b) const {                    \
      return a sign b;                                                 \
    }                                                                  \
  };
FUNCTOR(plus, +);
FUNCTOR(minus, -);
FUNCTOR(multiplies, *);
FUNCTOR(divides, /);
FUNCTOR(less, <);
FUNCTOR(greater, >);
FUNCTOR(less_equal, <=);
FUNCTOR(greater_equal, >=);
FUNCTOR(equal_to, ==);
FUNCTOR(not_equal_to, !=);
#undef FUNCTOR

template <class T>
struct numeric_limits {
  static constexpr bool is_integer = T(0.5) == 0;
  static constexpr bool is_signed = T(-1) < 0;
  static constexpr T max() {
    return !is_integer ? T(sizeof(T) == 4 ? FLT_MAX : DBL_MAX)
                       : T(ULONG_MAX >> (64 - 8 * sizeof(T) + is_signed));
  }
  static constexpr T lowest() { return !is_signed ? 0 : -max() - is_integer; }
  static constexpr T min() { return is_integer ? lowest() : T(sizeof(T) == 4 ? FLT_MIN : DBL_MIN); }
  static constexpr T epsilon() { return is_integer ? 0 : T(sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON); }
  static constexpr int digits10 =
      !is_integer ? (sizeof(T) == 4 ? 6 : 15) : (8 * sizeof(T) - is_signed) * 301 / 1000;
  static constexpr int max_digits10 = is_integer ? 0 : sizeof(T) == 4 ? 9 : 17;
  static T quiet_NaN() { return is_integer ? 0 : T(NAN); }
  static constexpr T infinity() { return is_integer ? 0 : T(INFINITY); }
};

template <class T>
struct default_delete {
  template <class U>
  __host__ void operator()(U* pointer) const {
    if constexpr (__is_array(T))
      delete[] pointer;
    else
      delete pointer;
  }
};

template <class T, class Deleter = default_delete<T>>
struct unique_ptr {
  typedef __element_of(T) element_type;
  element_type* held;
  Deleter deleter;
  unique_ptr() : held(0) {}
  unique_ptr(nullptr_t) : held(0) {}
  explicit unique_ptr(element_type* pointer) : held(pointer) {}
  unique_ptr(element_type* pointer, Deleter own) : held(pointer), deleter(own) {}
  unique_ptr(const unique_ptr&) = delete;
  unique_ptr(unique_ptr&& other) noexcept : held(other.release()), deleter(other.deleter) {}
  template <class U, class Other>
  unique_ptr(unique_ptr<U, Other>&& other) : held(other.release()) {}
  ~unique_ptr() { reset(); }
  unique_ptr& operator=(const unique_ptr&) = delete;
  unique_ptr& operator=(unique_ptr&& other) {
    reset(other.release());
    return *this;
  }
  element_type* get() const { return held; }
  element_type* release() { return exchange(held, nullptr); }
  void reset(element_type* pointer = 0) {
    if (element_type* old = exchange(held, pointer)) deleter(old);
  }
  void swap(unique_ptr& other) { std::swap(held, other.held); }
  element_type* operator->() const { return held; }
  auto& operator*() const { return *held; }
  auto& operator[](size_t i) const { return held[i]; }
  explicit operator bool() const { return held != 0; }
  bool operator==(nullptr_t) const { return held == 0; }
  bool operator!=(nullptr_t) const { return held != 0; }
};

template <class T>
__host__ unique_ptr<T> make_unique() {
  return unique_ptr<T>(new T());
}

template <class T, class A>
__host__ unique_ptr<T> make_unique(A&& a) {
  if constexpr (__is_array(T))
    return unique_ptr<T>(new __element_of(T)[a]());
  else
    return unique_ptr<T>(new T(forward<A>(a)));
}

// There are no parameter packs.
#define FORWARDING(declare)                                                                                  \
  template <FIRST class A, class B>                                                                          \
  declare((A && a, B && b), (forward<A>(a), forward<B>(b))) template <FIRST class A, class B, class C>       \
  declare((A && a, B && b, C && c),                                                                          \
          (forward<A>(a), forward<B>(b), forward<C>(c))) template <FIRST class A, class B, class C, class D> \
  declare((A && a, B && b, C && c, D && d), (forward<A>(a), forward<B>(b), forward<C>(c), forward<D>(d)))
#define FIRST class T,
#define MAKE(parameters, arguments) \
  __host__ unique_ptr<T> make_unique parameters { return unique_ptr<T>(new T arguments); }
FORWARDING(MAKE);
#undef MAKE
#undef FIRST

}  // namespace std
