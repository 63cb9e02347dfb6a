// Cooperative groups.
namespace cooperative_groups {

// The thread's number in its block.
__device__ unsigned __place() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }
// The lanes before this one.
__device__ unsigned __below() { return (1U << __place() % 32) - 1; }
__device__ unsigned __tile_mask(unsigned size) {
  return 0xFFFFFFFF >> (32 - size) << (__place() % 32 & ~(size - 1));
}

// Some lanes of a warp, or with no mask the block or the grid.
struct thread_group {
  unsigned __mask;
  bool __is_grid;
  __device__ unsigned long long size() const {
    return __mask ? __popc(__mask)
                  : (size_t)__block_size() * (__is_grid ? gridDim.x * gridDim.y * gridDim.z : 1);
  }
  __device__ unsigned long long num_threads() const { return size(); }
  __device__ unsigned long long thread_rank() const {
    const size_t block = __is_grid ? (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x : 0;
    return __mask ? __popc(__mask & __below()) : block * __block_size() + __place();
  }
  __device__ void sync() const {
    if (__mask)
      __syncwarp(__mask);
    else if (__is_grid)
      __grid_sync();
    else
      __syncthreads();
  }
};

struct thread_block : thread_group {
  static __device__ unsigned size() { return __block_size(); }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ unsigned thread_rank() { return __place(); }
  static __device__ void sync() { __syncthreads(); }
  static __device__ dim3 group_index() { return blockIdx; }
  static __device__ dim3 thread_index() { return threadIdx; }
  static __device__ dim3 group_dim() { return blockDim; }
  static __device__ dim3 dim_threads() { return blockDim; }
};

struct grid_group : thread_group {
  static __device__ unsigned long long num_blocks() { return (size_t)gridDim.x * gridDim.y * gridDim.z; }
  static __device__ unsigned long long block_rank() {
    return ((size_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ unsigned long long size() { return num_blocks() * __block_size(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ unsigned long long thread_rank() { return block_rank() * __block_size() + __place(); }
  static __device__ void sync() { __grid_sync(); }
  static __device__ bool is_valid() { return true; }
  static __device__ dim3 block_index() { return blockIdx; }
  static __device__ dim3 group_dim() { return gridDim; }
  static __device__ dim3 dim_blocks() { return gridDim; }
};

template <unsigned Size, class Parent = void>
struct thread_block_tile : thread_group {
  static_assert(Size <= 32, "a tile of more than a warp is not supported yet");
  unsigned __parent_size;
  static __device__ unsigned size() { return Size; }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ unsigned thread_rank() { return __place() % Size; }
  __device__ unsigned meta_group_size() const { return (__parent_size + Size - 1) / Size; }
  __device__ unsigned meta_group_rank() const { return __place() % __parent_size / Size; }
  template <class T>
  __device__ T shfl(T value, int rank) const {
    return __shfl_sync(__mask, value, rank, Size);
  }
  template <class T>
  __device__ T shfl_up(T value, unsigned delta) const {
    return __shfl_up_sync(__mask, value, delta, Size);
  }
  template <class T>
  __device__ T shfl_down(T value, unsigned delta) const {
    return __shfl_down_sync(__mask, value, delta, Size);
  }
  template <class T>
  __device__ T shfl_xor(T value, unsigned ranks) const {
    return __shfl_xor_sync(__mask, value, ranks, Size);
  }
  __device__ unsigned __by_rank(unsigned lanes) const { return lanes >> (__ffs(__mask) - 1); }
  __device__ void sync() const { __syncwarp(__mask); }
  __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
  __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
  __device__ unsigned ballot(int predicate) const { return __by_rank(__ballot_sync(__mask, predicate)); }
  template <class T>
  __device__ unsigned match_any(T value) const {
    return __by_rank(__match_any_sync(__mask, value));
  }
};

struct coalesced_group : thread_group {
  unsigned __meta_rank;
  unsigned __meta_size;
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
  __device__ unsigned size() const { return __popc(__mask); }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const { return __popc(__mask & __below()); }
  __device__ int __lane_of(unsigned rank) const {
    unsigned rest = __mask;
    while (rank-- > 0) rest &= rest - 1;
    return __ffs(rest) - 1;
  }
  template <class T>
  __device__ T shfl(T value, unsigned rank) const {
    return __shfl_sync(__mask, value, __lane_of(rank % size()));
  }
  template <class T>
  __device__ T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  __device__ T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
  }
  __device__ unsigned __by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned i = 0; i < size(); ++i) ranks |= (lanes >> __lane_of(i) & 1) << i;
    return ranks;
  }
  __device__ void sync() const { __syncwarp(__mask); }
  __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
  __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
  __device__ unsigned ballot(int predicate) const { return __by_rank(__ballot_sync(__mask, predicate)); }
  template <class T>
  __device__ unsigned match_any(T value) const {
    return __by_rank(__match_any_sync(__mask, value));
  }
};

__device__ thread_block this_thread_block() { return {}; }
__device__ grid_group this_grid() { return {{0, true}}; }
__device__ coalesced_group coalesced_threads() { return {{__activemask()}, 0, 1}; }
template <unsigned Size, class Group>
__device__ thread_block_tile<Size> tiled_partition(const Group& parent) {
  return {{__tile_mask(Size)}, (unsigned)parent.size()};
}
__device__ thread_block_tile<1> this_thread() { return {{__tile_mask(1)}, 1}; }

// A tile whose size is not a constant takes the parent's threads in order of rank, so the last may be short.
__device__ unsigned __tile_within(unsigned lanes, unsigned size) {
  const unsigned first = __popc(lanes & __below()) / size * size;
  unsigned tile = 0;
  for (unsigned lane = 0; lane < 32; ++lane) {
    const unsigned rank = __popc(lanes & ((1U << lane) - 1));
    tile |= (unsigned)(rank - first < size) << lane;
  }
  return tile & lanes;
}
__device__ thread_group tiled_partition(const thread_group& parent, unsigned size) {
  if (parent.__mask) return {__tile_within(parent.__mask, size)};
  const unsigned left = __block_size() - __place() / 32 * 32;
  return {__tile_mask(size) & (left < 32 ? (1U << left) - 1 : 0xFFFFFFFF)};
}
__device__ coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  const unsigned count = (parent.size() + size - 1) / size;
  return {{__tile_within(parent.__mask, size)}, parent.thread_rank() / size, count};
}

template <class Group>
__device__ coalesced_group labeled_partition(const Group& parent, int label) {
  return {{__match_any_sync(parent.__mask, label)}, 0, 1};
}
template <class Group>
__device__ coalesced_group binary_partition(const Group& parent, bool side) {
  return labeled_partition(parent, side);
}

template <class Group>
__device__ void sync(const Group& group) {
  group.sync();
}
template <class Group>
__device__ void synchronize(const Group& group) {
  group.sync();
}
template <class Group>
__device__ auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__device__ auto group_size(const Group& group) {
  return group.size();
}

template <class T>
struct plus {
  __device__ T operator()(T a, T b) const { return a + b; }
};
template <class T>
struct less {
  __device__ T operator()(T a, T b) const { return b < a ? b : a; }
};
template <class T>
struct greater {
  __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};
template <class T>
struct bit_and {
  __device__ T operator()(T a, T b) const { return a & b; }
};
template <class T>
struct bit_or {
  __device__ T operator()(T a, T b) const { return a | b; }
};
template <class T>
struct bit_xor {
  __device__ T operator()(T a, T b) const { return a ^ b; }
};

template <class Group, class T, class F>
__device__ T inclusive_scan(const Group& group, T value, F combine) {
  for (unsigned reach = 1; reach < group.size(); reach *= 2) {
    const T earlier = group.shfl_up(value, reach);
    if (group.thread_rank() >= reach) value = combine(value, earlier);
  }
  return value;
}
template <class Group, class T, class F>
__device__ T exclusive_scan(const Group& group, T value, F combine) {
  const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}
template <class Group, class T>
__device__ T inclusive_scan(const Group& group, T value) {
  return inclusive_scan(group, value, plus<T>());
}
template <class Group, class T>
__device__ T exclusive_scan(const Group& group, T value) {
  return exclusive_scan(group, value, plus<T>());
}
template <class T, class F>
__device__ T reduce(const coalesced_group& group, T value, F combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}
template <unsigned Size, class Parent, class T, class F>
__device__ T reduce(const thread_block_tile<Size, Parent>& tile, T value, F combine) {
  for (unsigned reach = Size / 2; reach > 0; reach /= 2) value = combine(value, tile.shfl_xor(value, reach));
  return value;
}

}  // namespace cooperative_groups
