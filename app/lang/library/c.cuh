// clang-format off
// The C library. Functions with no body are the engine's, and unmarked ones run on both sides.
// A parameter named `bytes` is traced back to the host expressions behind it.
typedef unsigned long size_t, uint64_t, uintptr_t, ulong;
typedef long ptrdiff_t, ssize_t, int64_t, intptr_t, clock_t, time_t;
typedef signed char int8_t;
typedef unsigned char uint8_t, u_char;
typedef short int16_t;
typedef unsigned short uint16_t, ushort, char16_t;
typedef int int32_t, wchar_t;
typedef unsigned uint32_t, uint, char32_t;
namespace std {}
int errno;
__host__ void* malloc(size_t bytes);
__host__ void* calloc(size_t count, size_t size) { return malloc(count * size); }
__host__ void* realloc(void* old, size_t size);
__host__ void free(void* pointer);
__host__ void* memset(void* filled, int value, size_t bytes);
__host__ void* memcpy(void* to, const void* from, size_t bytes);
__host__ void* memmove(void* to, const void* from, size_t size) { return memcpy(to, from, size); }
__host__ size_t __size_of_allocation(const void* pointer);
__host__ void __repeat(void* to, const void* element, size_t size, size_t count);
__host__ int memcmp(const void* a, const void* b, size_t size);
__host__ void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  char *first = (char*)items, held[size];
  for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11)
    for (char *next = first + gap * size, *at; next < first + count * size; next += size)
      for (at = next; at >= first + gap * size && compare(at - gap * size, at) > 0; at -= gap * size)
        memcpy(held, at, size), memcpy(at, at - gap * size, size), memcpy(at - gap * size, held, size);
}

__host__ void* bsearch(const void* key, const void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  for (size_t low = 0; low < count;) {
    const size_t middle = (low + count) / 2;
    const int order = compare(key, (char*)items + middle * size);
    if (order == 0) return (char*)items + middle * size;
    if (order < 0) count = middle; else low = middle + 1;
  }
  return 0;
}
struct div_t { int quot, rem; };
struct ldiv_t { long quot, rem; };
div_t div(int a, int b) { return {a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return {a / b, a % b}; }
__host__ void* aligned_alloc(size_t alignment, size_t bytes) { return malloc(bytes); }
__host__ int posix_memalign(void** pointer, size_t alignment, size_t bytes) { return (*pointer = malloc(bytes)) ? 0 : ENOMEM; }

__host__ int rand_r(unsigned* seed) {
  int result = 0;
  for (int part = 0; part < 3; ++part) *seed = *seed * 1103515245 + 12345, result = result << 10 ^ *seed / 65536 % (part == 0 ? 2048 : 1024);
  return result;
}
__host__ int __rand();
__host__ int rand() { return __rand(); }
__host__ void srand(unsigned seed);
__host__ long random() { return rand(); }
__host__ void srandom(unsigned seed) { srand(seed); }
uint64_t __rand48;
__host__ void srand48(long seed) { __rand48 = (uint64_t)(unsigned)seed << 16 | 0x330E; }
__host__ double drand48() { return (__rand48 = (__rand48 * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF) * 0x1p-48; }
__host__ long lrand48() { return drand48(), __rand48 >> 17; }

// What runs at the end, latest first.
struct __ExitHandler { void (*with)(void*); void* object; void (*plain)(); __ExitHandler* next; };
__ExitHandler* __exit_handlers;
__host__ void __on_exit(void (*with)(void*), void* object, void (*plain)()) {
  __ExitHandler* handler = (__ExitHandler*)malloc(sizeof *handler);
  *handler = {with, object, plain, __exit_handlers};
  __exit_handlers = handler;
}
__host__ int atexit(void (*handler)()) { __on_exit(0, 0, handler); return 0; }
__host__ void __run_exit_handlers() {
  for (__ExitHandler* next; (next = __exit_handlers);) __exit_handlers = next->next, next->with ? next->with(next->object) : next->plain();
}
__host__ void __exit(int status);
__host__ void exit(int status) { __run_exit_handlers(); __exit(status); }
__host__ void _Exit(int status) { __exit(status); }
__host__ char* getenv(const char* name) { return 0; }
__host__ int system(const char* command);
__host__ void __library_throw(const char* what);
__host__ void __throw();
void __assert_failed(const char* condition);
__host__ void abort() { __exit(134); }

long __nanoseconds();
struct timeval {
  long tv_sec, tv_usec;
};
struct timespec {
  long tv_sec, tv_nsec;
};
struct timezone {
  int tz_minuteswest, tz_dsttime;
};
clock_t clock() { return __nanoseconds() / 1000; }
__host__ time_t time(time_t* also) { return also ? *also = 1700000000 : 1700000000; }
__host__ double difftime(time_t end, time_t start) { return end - start; }
__host__ int gettimeofday(timeval* now, void* zone) {
  const long elapsed = clock();
  *now = {elapsed / 1000000, elapsed % 1000000};
  return 0;
}
__host__ int clock_gettime(int which, timespec* now) {
  const long elapsed = __nanoseconds();
  *now = {elapsed / 1000000000, elapsed % 1000000000};
  return 0;
}
__host__ double omp_get_wtime() { return __nanoseconds() * 1e-9; }
__host__ int sleep(unsigned seconds) { return 0; }
__host__ int usleep(unsigned microseconds) { return 0; }

// double comes first, since it wins a tie: sqrt(2) is a double.
#define ONE(name) double name(double); float name(float); float name##f(float);
#define TWO(name) double name(double, double); float name(float, float); float name##f(float, float);
ONE(sqrt) ONE(rsqrt) ONE(cbrt) ONE(exp) ONE(exp2) ONE(exp10) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p)
ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh) ONE(acosh)
ONE(atanh) ONE(sinpi) ONE(cospi) ONE(erf) ONE(erfc) ONE(tgamma) ONE(lgamma) ONE(normcdf) ONE(fabs) ONE(floor)
ONE(ceil) ONE(trunc) ONE(round) ONE(rint) ONE(nearbyint)
TWO(pow) TWO(atan2) TWO(fmod) TWO(remainder) TWO(fmin) TWO(fmax) TWO(fdim) TWO(hypot) TWO(copysign) TWO(nextafter)
#undef ONE
#undef TWO
float norm3df(float x, float y, float z) { return sqrt((double)x * x + (double)y * y + (double)z * z); }
double pow(float x, int y) { return pow((double)x, (double)y); }
double fma(double, double, double);
float fma(float, float, float);
float fmaf(float x, float y, float z) { return fma(x, y, z); }
double ldexp(double x, int exponent) { return x * exp2(exponent); }
float ldexpf(float x, int exponent) { return x * exp2(exponent); }
float scalbnf(float x, int exponent) { return x * exp2(exponent); }
double modf(double x, double* whole) { return x - (*whole = trunc(x)); }
float modff(float x, float* whole) { return x - (*whole = trunc(x)); }
double frexp(double x, int* exponent) { return ldexp(x, -(*exponent = x == 0 ? 0 : floor(log2(fabs(x))) + 1)); }
float frexpf(float x, int* exponent) { return frexp(x, exponent); }
void sincos(double x, double* sine, double* cosine) { *sine = sin(x), *cosine = cos(x); }
void sincosf(float x, float* sine, float* cosine) { *sine = sin(x), *cosine = cos(x); }
long lround(double x) { return round(x); }
long lroundf(float x) { return round(x); }
long long llround(double x) { return round(x); }
long long llroundf(float x) { return round(x); }
long lrint(double x) { return rint(x); }
long lrintf(float x) { return rint(x); }
bool isnan(double x) { return x != x; }
bool isinf(double x) { return fabs(x) > DBL_MAX; }
bool isfinite(double x) { return fabs(x) <= DBL_MAX; }
bool signbit(double x) { return copysign(1.0, x) < 0; }
int abs(int x) { return x < 0 ? -x : x; }
long abs(long x) { return x < 0 ? -x : x; }
long long abs(long long x) { return x < 0 ? -x : x; }
float abs(float x) { return fabs(x); }
double abs(double x) { return fabs(x); }
long labs(long x) { return abs(x); }
long long llabs(long long x) { return abs(x); }

// What arrays, new and delete need for structs that have constructors or destructors.
template <class T>
void __construct_all(T* first, size_t count) {
  for (size_t i = 0; i < count; ++i) __construct(first[i]);
}
template <class T>
void __copy_all(T* to, const T* from, size_t count) {
  for (size_t i = 0; i < count; ++i) __construct(to[i], from[i]);
}
template <class T>
void __assign_all(T* to, const T* from, size_t count) {
  for (size_t i = 0; i < count; ++i) to[i] = from[i];
}
template <class T>
void __destroy_all(T* first, size_t count) {
  if (__is_plain(T)) return;
  while (count > 0) __destroy(first[--count]);
}
__host__ void __free(const void* pointer) { free((void*)pointer); }
template <class T> void __destroy_one(void* object) { __destroy(*(T*)object); }
template <class T>
__host__ void __delete(T* object) {
  if (object) __destroy_virtually(*object);
  __free(object);
}
template <class T>
__host__ void __delete_all(T* first) {
  __destroy_all(first, __size_of_allocation(first) / sizeof(T));
  __free(first);
}
template <class T> void __destroy_object(T& object) { __destroy_virtually(object); }
template <class T> __host__ void __delete_by(T* object, void (*release)(void*)) { if (object) __destroy_virtually(*object), release(object); }
template <class T> __host__ void __delete_all_by(T* first, void (*release)(void*)) { __destroy_all(first, __size_of_allocation(first) / sizeof(T)); release(first); }
template <class T>
__host__ void __destroy_at_exit(T* first, size_t count) {
  for (size_t i = 0; i < count; ++i) __on_exit(__destroy_one<T>, first + i, 0);
}
