#pragma once

extern int calls;

namespace stats {
struct Summary {
  float sum;
  int positive;
};
Summary summarize(const float* samples, int n);
inline int twice(int n) { return 2 * n; }
template <class T> T largest(T a, T b);
}  // namespace stats
