// A main and a small library, each with a static helper of one name.
#include <cstdio>
#include <vector>

#include "units_library/statistics.h"

static int blocks(int n) { return n; }
int calls = 10;

int main() {
  std::vector<float> samples(blocks(700));
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = i % 13 - 2.5f;
  const stats::Summary all = stats::summarize(samples.data(), samples.size());
  printf("sum %.1f, %d positive, %d\n", all.sum, all.positive, stats::twice(calls));
  printf("%d\n", stats::largest<int>(3, 9));
}
