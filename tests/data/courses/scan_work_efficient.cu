#include <iostream>
#include <string>
#include <vector>

#define PADDED(i) ((i) + ((i) >> 5))

template <typename T>
__global__ void exclusiveScan(T *data, int n)
{
    __shared__ T tree[PADDED(256)];
    const int t = threadIdx.x;
    tree[PADDED(t)] = data[t];
    tree[PADDED(t + n / 2)] = data[t + n / 2];

    for (int gap = 1; gap < n; gap <<= 1) {
        __syncthreads();
        int right = (t + 1) * 2 * gap - 1;
        if (right < n) tree[PADDED(right)] += tree[PADDED(right - gap)];
    }
    if (t == 0) tree[PADDED(n - 1)] = T(0);
    for (int gap = n / 2; gap > 0; gap >>= 1) {
        __syncthreads();
        int right = (t + 1) * 2 * gap - 1;
        if (right < n) {
            T left = tree[PADDED(right - gap)];
            tree[PADDED(right - gap)] = tree[PADDED(right)];
            tree[PADDED(right)] += left;
        }
    }
    __syncthreads();
    data[t] = tree[PADDED(t)];
    data[t + n / 2] = tree[PADDED(t + n / 2)];
}

template <typename T>
std::vector<T> scanned(std::vector<T> values)
{
    T *device = nullptr;
    const size_t bytes = values.size() * sizeof(T);
    cudaMalloc(reinterpret_cast<void **>(&device), bytes);
    cudaMemcpy(device, values.data(), bytes, cudaMemcpyHostToDevice);
    exclusiveScan<T><<<1, values.size() / 2>>>(device, values.size());
    cudaMemcpy(values.data(), device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return values;
}

template <typename T>
void print(const std::string &label, const std::vector<T> &values)
{
    std::cout << label << ":";
    for (const auto &v : values) std::cout << ' ' << v;
    std::cout << std::endl;
}

int main()
{
    std::vector<int> small = {4, 2, 8, 1, 0, 5, 7, 3};
    print("input", small);
    print("scan", scanned(small));
    print("thirds", scanned(std::vector<double>(64, 1.0 / 3)));
}
