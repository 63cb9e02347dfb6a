// The kernel is in one file, the reference in a C file, and a class in a third.
#include <cstdio>

#include "units_with_c/tally.h"

extern "C" int* squares(int n);
__global__ void square(int* values, int n);

int main() {
  const int n = 90;
  int* values;
  cudaMallocManaged(&values, n * sizeof(int));
  square<<<3, 32>>>(values, n);
  cudaDeviceSynchronize();
  const int* expected = squares(n);
  Tally right("right");
  for (int i = 0; i < n; ++i) right.add(values[i] == expected[i]);
  printf("%d tally\n", Tally::made);
}
