// Marks a function whose loops run over lanes. Where the compiler can, it is also built for AVX2, and the
// program picks the better version as it starts. Both give the same results.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__)
#define GRIDSCOPE_MAY_HAVE_FMA
#endif

#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define GRIDSCOPE_VECTOR_LOOPS [[gnu::target_clones("avx2", "default")]]
#else
#define GRIDSCOPE_VECTOR_LOOPS
#endif
