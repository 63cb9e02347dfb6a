// Makes input buffers and prints output buffers exactly, for the kernels in this folder.
#pragma once

#include <stdio.h>
#include <stdlib.h>

static unsigned long long harness_state = 88172645463325252ULL;

static unsigned long long next_random()
{
    harness_state ^= harness_state << 13;
    harness_state ^= harness_state >> 7;
    harness_state ^= harness_state << 17;
    return harness_state;
}

template <typename T>
T *upload(const T *host, int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <typename T>
T *zeros(int n)
{
    T *device;
    cudaMalloc((void **)&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

// Whole numbers from low to high, each divided by `divisor`.
template <typename T>
T *numbers(int n, int low, int high, int divisor = 1)
{
    T *host = (T *)malloc(n * sizeof(T));
    for (int i = 0; i < n; i++) host[i] = (T)(low + (int)(next_random() % (high - low + 1))) / (T)divisor;
    T *device = upload(host, n);
    free(host);
    return device;
}

// Integers with all their bits random.
template <typename T>
T *bits(int n)
{
    T *host = (T *)malloc(n * sizeof(T));
    for (int i = 0; i < n; i++) host[i] = (T)next_random();
    T *device = upload(host, n);
    free(host);
    return device;
}

static void print_one(int v) { printf(" %d", v); }
static void print_one(unsigned v) { printf(" %u", v); }
static void print_one(long v) { printf(" %ld", v); }
static void print_one(unsigned long v) { printf(" %lu", v); }
static void print_one(long long v) { printf(" %lld", v); }
static void print_one(unsigned long long v) { printf(" %llu", v); }
static void print_one(float v) { printf(" %.9g", v); }
static void print_one(double v) { printf(" %.17g", v); }

template <typename T>
T *download(const T *device, int n)
{
    T *host = (T *)malloc(n * sizeof(T));
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess) error = cudaMemcpy(host, device, n * sizeof(T), cudaMemcpyDeviceToHost);
    if (error != cudaSuccess) {
        printf("failed: %s\n", cudaGetErrorString(error));
        exit(1);
    }
    return host;
}

// Each line starts with its first index, so the order of the lines does not matter.
template <typename T>
void show(const char *name, const T *device, int n, int per_line = 8)
{
    T *host = download(device, n);
    for (int i = 0; i < n; i++) {
        if (i % per_line == 0) printf("%s[%d]", name, i);
        print_one(host[i]);
        if (i % per_line == per_line - 1 || i == n - 1) printf("\n");
    }
    free(host);
}

// For functions whose last bits differ between math libraries.
template <typename T>
void show_rounded(const char *name, const T *device, int n, int per_line, int decimals)
{
    T *host = download(device, n);
    for (int i = 0; i < n; i++) {
        if (i % per_line == 0) printf("%s[%d]", name, i);
        printf(" %.*f", decimals, (double)host[i]);
        if (i % per_line == per_line - 1 || i == n - 1) printf("\n");
    }
    free(host);
}
