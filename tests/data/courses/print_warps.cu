#include <iostream>
using namespace std;

__global__ void lanes(int every)
{
    unsigned flat = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    if (flat % every == 0)
        printf("block %u thread (%u,%u,%u) -> warp %u lane %2u\n", blockIdx.x, threadIdx.x, threadIdx.y, threadIdx.z, flat >> 5, flat & 31);
}

int main()
{
    dim3 threads;
    threads.x = 5; threads.y = 4; threads.z = 4;
    cout << "Launching " << threads.x * threads.y * threads.z << " threads a block" << endl;
    lanes<<<2, threads>>>(9);
    cudaError_t result = cudaDeviceSynchronize();
    if (result) cerr << cudaGetErrorString(result) << endl;
    return result;
}
