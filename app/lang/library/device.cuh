// clang-format off
// Vector types, and what CUDA gives device code.
#define VECTORS(name, T, align2, align4) \
  struct name##1 { T x; }; \
  struct __align__(align2) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; }; \
  struct __align__(align4) name##4 { T x, y, z, w; }; \
  name##1 make_##name##1(T x) { return {x}; } \
  name##2 make_##name##2(T x, T y) { return {x, y}; } \
  name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
VECTORS(char, signed char, 2, 4) VECTORS(uchar, unsigned char, 2, 4)
VECTORS(short, short, 4, 8) VECTORS(ushort, unsigned short, 4, 8)
VECTORS(int, int, 8, 16) VECTORS(uint, unsigned, 8, 16)
VECTORS(long, long, 16, 16) VECTORS(ulong, unsigned long, 16, 16)
VECTORS(longlong, long long, 16, 16) VECTORS(ulonglong, unsigned long long, 16, 16)
VECTORS(float, float, 8, 16) VECTORS(double, double, 16, 16)
#undef VECTORS

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
  dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
const int warpSize = 32;

// Apart from the rest, since std::min must not find them.
namespace __cuda {
float min(float a, float b) { return fmin(a, b); }
float max(float a, float b) { return fmax(a, b); }
double min(double a, double b) { return fmin(a, b); }
double max(double a, double b) { return fmax(a, b); }
template <class A, class B>
auto min(A a, B b) { return +(b < a ? b : a); }
template <class A, class B>
auto max(A a, B b) { return +(a < b ? b : a); }
unsigned umin(unsigned a, unsigned b) { return min(a, b); }
unsigned umax(unsigned a, unsigned b) { return max(a, b); }
}  // namespace __cuda

__device__ void __syncthreads();
__device__ int __syncthreads_count(int predicate);
__device__ int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
__device__ int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__device__ void __syncwarp(unsigned mask = 0xFFFFFFFF);
__device__ void __threadfence();
__device__ void __grid_sync();
__device__ void __threadfence_block();
__device__ void __threadfence_system() { __threadfence(); }
__device__ void __nanosleep(unsigned nanoseconds) {}
__device__ long long clock64() { return __nanoseconds(); }

#define ATOMIC(name, T) __device__ T atomic##name(T* address, T value); __device__ T atomic##name##_block(T* address, T value); \
  __device__ T atomic##name##_system(T* address, T value) { return atomic##name(address, value); }
#define WHOLE(name) ATOMIC(name, int) ATOMIC(name, unsigned) ATOMIC(name, unsigned long long)
WHOLE(Add) WHOLE(Exch) WHOLE(Min) WHOLE(Max) WHOLE(And) WHOLE(Or) WHOLE(Xor)
ATOMIC(Add, float) ATOMIC(Add, double) ATOMIC(Exch, float) ATOMIC(Min, long long) ATOMIC(Max, long long)
ATOMIC(And, long long) ATOMIC(Or, long long) ATOMIC(Xor, long long)
ATOMIC(Sub, int) ATOMIC(Sub, unsigned) ATOMIC(Inc, unsigned) ATOMIC(Dec, unsigned)
#undef ATOMIC
#undef WHOLE
#define SWAP(T) \
  __device__ T atomicCAS(T* address, T expected, T value); \
  __device__ T atomicCAS_block(T* address, T expected, T value);
SWAP(int) SWAP(unsigned) SWAP(unsigned long long) SWAP(unsigned short)
#undef SWAP

#define WARP(T) \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32); \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32); \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32); \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int lanes, int width = 32); \
  __device__ unsigned __match_any_sync(unsigned mask, T value);
WARP(int) WARP(unsigned) WARP(long) WARP(unsigned long) WARP(long long) WARP(unsigned long long) WARP(float) WARP(double)
#undef WARP
#define REDUCE(name, T) __device__ T __reduce##name##sync(unsigned mask, T value);
REDUCE(_add_, int) REDUCE(_min_, int) REDUCE(_max_, int) REDUCE(_add_, unsigned) REDUCE(_min_, unsigned) REDUCE(_max_, unsigned)
REDUCE(_and_, unsigned) REDUCE(_or_, unsigned) REDUCE(_xor_, unsigned)
#undef REDUCE
__device__ unsigned __ballot_sync(unsigned mask, int predicate);
__device__ unsigned __activemask();
__device__ int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__device__ int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__device__ int __uni_sync(unsigned mask, int predicate) { return __all_sync(mask, predicate) | !__any_sync(mask, predicate); }
// Before CUDA 9, these had no mask.
__device__ unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
__device__ int __any(int predicate) { return __any_sync(__activemask(), predicate); }
__device__ int __all(int predicate) { return __all_sync(__activemask(), predicate); }
#define OLD(name) template <class T> __device__ T name(T value, int lane, int width = 32) { return name##_sync(__activemask(), value, lane, width); }
OLD(__shfl) OLD(__shfl_up) OLD(__shfl_down) OLD(__shfl_xor)
#undef OLD
template <class T>
__device__ unsigned __match_all_sync(unsigned mask, T value, int* all) {
  return (*all = __match_any_sync(mask, value) == (mask & __activemask())) ? mask : 0;
}

int __float_as_int(float x);
float __int_as_float(int x);
__device__ unsigned __float_as_uint(float x) { return __float_as_int(x); }
__device__ float __uint_as_float(unsigned x) { return __int_as_float(x); }
__device__ long long __double_as_longlong(double x);
__device__ double __longlong_as_double(long long x);
int __popcll(unsigned long long x);
int __clzll(long long x);
__device__ unsigned long long __brevll(unsigned long long x);
__device__ unsigned long long __umul64hi(unsigned long long x, unsigned long long y);
__device__ long long __mul64hi(long long x, long long y) { return __umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0); }
__device__ int __popc(unsigned x) { return __popcll(x); }
__device__ int __clz(int x) { return __clzll((unsigned)x) - 32; }
__device__ int __ffsll(long long x) { return 64 - __clzll(x & -x); }
__device__ int __ffs(int x) { return __ffsll((unsigned)x); }
__device__ unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
int __builtin_popcount(unsigned x) { return __popcll(x); }
int __builtin_clz(unsigned x) { return __clzll(x) - 32; }
__device__ int __mulhi(int x, int y) { return (long)x * y >> 32; }
__device__ unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long)x * y >> 32; }
__device__ int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }
__device__ unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
__device__ unsigned __sad(int x, int y, unsigned z) { return abs((long)x - y) + z; }
__device__ unsigned __usad(unsigned x, unsigned y, unsigned z) { return abs((long)x - y) + z; }
__device__ int __hadd(int x, int y) { return ((long)x + y) >> 1; }
__device__ int __rhadd(int x, int y) { return ((long)x + y + 1) >> 1; }
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) << (by & 31) >> 32; }
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) >> (by & 31) & 0xFFFFFFFF; }
__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (((unsigned long)high << 32 | low) >> 8 * (picks >> 4 * i & 7) & 255) << 8 * i;
  return result;
}
template <class T>
__device__ const T& __ldg(const T* address) { return *address; }

// The fast intrinsics give the accurate result. Those that end in _rn are never fused.
#define FAST(name) __device__ float __##name##f(float x) { return name(x); }
FAST(sin) FAST(cos) FAST(tan) FAST(exp) FAST(exp10) FAST(log) FAST(log2) FAST(log10)
#undef FAST
__device__ float __powf(float x, float y) { return pow(x, y); }
__device__ void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__device__ float __fdividef(float x, float y) { return x / y; }
__device__ float fdividef(float x, float y) { return x / y; }
__device__ float __saturatef(float x) { return x > 0 ? fmin(x, 1.0f) : 0.0f; }
#define ROUNDED(p, T) \
  __device__ T __##p##add_rn(T x, T y) { return fma(x, T(1), y); } \
  __device__ T __##p##sub_rn(T x, T y) { return fma(x, T(1), -y); } \
  __device__ T __##p##mul_rn(T x, T y) { return fma(x, y, -T(0)); } \
  __device__ T __##p##div_rn(T x, T y) { return x / y; } \
  __device__ T __##p##rcp_rn(T x) { return 1 / x; } \
  __device__ T __##p##sqrt_rn(T x) { return sqrt(x); }
ROUNDED(f, float) ROUNDED(d, double)
#undef ROUNDED
__device__ float __fmaf_rn(float x, float y, float z) { return fma(x, y, z); }
__device__ double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
__device__ float __frsqrt_rn(float x) { return rsqrt(x); }
#define TO_WHOLE(name, From, To) \
  __device__ To __##name##_rn(From x) { return rint(x); } \
  __device__ To __##name##_rz(From x) { return x; } \
  __device__ To __##name##_rd(From x) { return floor(x); } \
  __device__ To __##name##_ru(From x) { return ceil(x); }
TO_WHOLE(float2int, float, int) TO_WHOLE(float2uint, float, unsigned) TO_WHOLE(float2ll, float, long long)
TO_WHOLE(double2int, double, int) TO_WHOLE(double2uint, double, unsigned) TO_WHOLE(double2ll, double, long long)
#undef TO_WHOLE
__device__ float __int2float_rn(int x) { return x; }
__device__ float __uint2float_rn(unsigned x) { return x; }
__device__ double __int2double_rn(int x) { return x; }
__device__ float __double2float_rn(double x) { return x; }
