// <chrono>, on the count of the interpreter's work.
namespace std {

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
  duration(const duration<U, Other>& d)
      : ticks(1.0 * d.ticks * Other::num * Unit::den / Other::den / Unit::num) {}
  T count() const { return ticks; }
  duration operator+(duration d) const { return duration(ticks + d.ticks); }
  duration operator-(duration d) const { return duration(ticks - d.ticks); }
  template <class U, class Other>
  bool operator<(const duration<U, Other>& d) const {
    return 1.0 * ticks * Unit::num * Other::den < 1.0 * d.ticks * Other::num * Unit::den;
  }
  template <class U, class Other>
  bool operator>(const duration<U, Other>& d) const {
    return d < *this;
  }
  duration operator/(T n) const { return duration(ticks / n); }
  static duration zero() { return duration(); }
  duration time_since_epoch() const { return *this; }
  void operator+=(duration d) { ticks += d.ticks; }
};

typedef duration<long> seconds;
typedef duration<long, milli> milliseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, nano> nanoseconds;
template <class To, class From>
To duration_cast(From d) {
  return d;
}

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
