// <random>, with the same numbers as libstdc++ gives.
namespace std {

struct mt19937 {
  unsigned state[624];
  int next;
  static constexpr unsigned long min() { return 0; }
  static constexpr unsigned long max() { return UINT_MAX; }
  mt19937(unsigned first = 5489) { seed(first); }
  void seed(unsigned first) {
    state[next = 0] = first;
    for (int i = 1; i < 624; ++i) state[i] = 1812433253 * (state[i - 1] ^ state[i - 1] >> 30) + i;
  }
  unsigned long operator()() {
    const int i = next;
    next = (i + 1) % 624;
    unsigned y = (state[i] & 0x80000000) | (state[next] & 0x7FFFFFFF);
    y = state[i] = state[(i + 397) % 624] ^ y >> 1 ^ (y & 1) * 0x9908B0DF;
    y ^= y >> 11;
    y ^= y << 7 & 0x9D2C5680;
    y ^= y << 15 & 0xEFC60000;
    return y ^ y >> 18;
  }
};

struct default_random_engine {
  unsigned long state;
  static constexpr unsigned long min() { return 1; }
  static constexpr unsigned long max() { return INT_MAX - 1; }
  default_random_engine(unsigned long first = 1) { seed(first); }
  void seed(unsigned long first) { state = first % INT_MAX == 0 ? 1 : first % INT_MAX; }
  unsigned long operator()() { return state = state * 16807 % INT_MAX; }
};

struct random_device {
  unsigned operator()() { return 1; }
};

// From 0 up to 1.
template <class T, class Engine>
__host__ T __unit(Engine& bits) {
  const T span = bits.max() - bits.min() + 1;
  T unit = T(bits() - bits.min());
  unit = sizeof(T) == 8 ? (unit + T(bits() - bits.min()) * span) / (span * span) : unit / span;
  return unit < 1 ? unit : nextafter(T(1), T(0));
}

// From 0 to `most`, with no bias.
template <class Engine>
__host__ unsigned long __up_to(Engine& bits, unsigned long most) {
  const unsigned long top = bits.max() - bits.min(), count = most + 1;
  unsigned long drawn, base;
  if (most == top) return bits() - bits.min();
  if (most > top) {
    do base = (top + 1) * __up_to(bits, most / (top + 1)), drawn = base + (bits() - bits.min());
    while (drawn > most || drawn < base);
    return drawn;
  }
  if (top == UINT_MAX) {
    do drawn = bits() * count;
    while ((drawn & UINT_MAX) < 0x100000000 % count);
    return drawn >> 32;
  }
  do drawn = (bits() - bits.min()) / (top / count);
  while (drawn > most);
  return drawn;
}

// Two places from one draw where the engine is wide enough, as libstdc++ does.
template <class I, class Engine>
__host__ void shuffle(I first, I last, Engine&& bits) {
  const unsigned long n = last - first;
  const bool is_wide = n > 0 && (bits.max() - bits.min()) / n >= n;
  for (unsigned long i = 1; i < n; ++i) {
    if (!is_wide || (i == 1 && n % 2 == 0)) {
      swap(first[i], first[__up_to(bits, i)]);
      continue;
    }
    const unsigned long both = __up_to(bits, (i + 1) * (i + 2) - 1);
    swap(first[i], first[both / (i + 2)]);
    swap(first[i + 1], first[both % (i + 2)]);
    ++i;
  }
}

template <class T = double>
struct uniform_real_distribution {
  T low, high;
  uniform_real_distribution(T a = 0, T b = 1) : low(a), high(b) {}
  template <class Engine>
  __host__ T operator()(Engine& bits) {
    return __unit<T>(bits) * (high - low) + low;
  }
};

template <class T = int>
struct uniform_int_distribution {
  T low, high;
  uniform_int_distribution(T a = 0, T b = numeric_limits<T>::max()) : low(a), high(b) {}
  template <class Engine>
  __host__ T operator()(Engine& bits) {
    return low + __up_to(bits, (unsigned long)high - low);
  }
};

// Marsaglia's polar method, which gives two at a time.
template <class T = double>
struct normal_distribution {
  T middle, spread, spare;
  bool has_spare = false;
  normal_distribution(T mean = 0, T deviation = 1) : middle(mean), spread(deviation) {}
  template <class Engine>
  __host__ T operator()(Engine& bits) {
    if (!(has_spare = !has_spare)) return spare * spread + middle;
    T x, y, square;
    do x = 2 * __unit<T>(bits) - 1, y = 2 * __unit<T>(bits) - 1, square = x * x + y * y;
    while (square > 1 || square == 0);
    const T scale = sqrt(-2 * log(square) / square);
    spare = x * scale;
    return y * scale * spread + middle;
  }
};

}  // namespace std
