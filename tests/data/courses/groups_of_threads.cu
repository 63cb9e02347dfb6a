// Tiles, coalesced groups, and a barrier across the grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

__device__ int sumOf(cg::thread_group group, int* scratch, int value) {
  for (int reach = group.size() / 2; reach > 0; reach /= 2) {
    scratch[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < reach) value += scratch[group.thread_rank() + reach];
    group.sync();
  }
  return value;
}

__global__ void tiles(int* out) {
  __shared__ int scratch[64];
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<8>(block);
  const int rank = block.thread_rank();
  int* own = out + 8 * rank;
  own[0] = cg::reduce(tile, rank, cg::plus<int>());
  own[1] = cg::inclusive_scan(tile, rank) * 1000 + cg::exclusive_scan(tile, 2);
  own[2] = tile.shfl_down(rank, 3) * 100 + tile.shfl(rank, 2);
  own[3] = tile.ballot(rank % 3 == 0) * 10 + tile.any(rank == 9);
  own[4] = tile.meta_group_rank() * 100 + tile.meta_group_size();
  own[5] = sumOf(block, scratch, rank);
  own[6] = sumOf(tile, scratch + rank / 8 * 8, rank);
  const auto same = cg::labeled_partition(cg::tiled_partition<32>(block), rank % 3);
  own[7] = same.thread_rank() * 10000 + cg::reduce(same, rank, cg::greater<int>()) * 100 + same.size();
}

__global__ void smooth(float* a, float* b, int n, int steps) {
  const cg::grid_group grid = cg::this_grid();
  const int i = grid.thread_rank();
  for (int step = 0; step < steps; ++step) {
    b[i] = (a[(i + 40) % n] + a[(i + n - 1) % n]) / 2;
    grid.sync();
    a[i] = b[n - 1 - i];
    grid.sync();
  }
}

int main() {
  int* out;
  cudaMallocManaged(&out, 64 * 8 * sizeof(int));
  tiles<<<1, dim3(16, 4)>>>(out);
  cudaDeviceSynchronize();
  for (int rank : {0, 7, 9, 40, 63})
    for (int i = 0; i < 8; ++i) printf("%d%c", out[8 * rank + i], i == 7 ? '\n' : ' ');

  int n = 128, steps = 3;
  float *a, *b;
  cudaMallocManaged(&a, n * sizeof(float));
  cudaMallocManaged(&b, n * sizeof(float));
  for (int i = 0; i < n; ++i) a[i] = i * i;
  void* arguments[] = {&a, &b, &n, &steps};
  cudaLaunchCooperativeKernel((void*)smooth, 4, 32, arguments);
  cudaDeviceSynchronize();
  printf("%.3f %.3f %.3f\n", a[0], a[50], a[127]);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
