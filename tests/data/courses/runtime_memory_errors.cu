// What the runtime answers to harmless misuse.
#include <stdio.h>

__constant__ int table[4];

void say(const char *what, cudaError_t result)
{
    printf("%s: %d %s, last %d\n", what, result, cudaGetErrorName(result), cudaGetLastError());
}

__constant__ float weights[4];

int main()
{
    static int host[512], other[512];
    int *a, *b, *p;
    cudaMalloc(&a, 400);
    cudaMalloc(&b, 400);
    cudaMemset(a, 0, 400);
    cudaMemset(b, 0, 400);

    say("copy in, whole", cudaMemcpy(a, host, 400, cudaMemcpyHostToDevice));
    say("copy in, 4 bytes over", cudaMemcpy(a, host, 404, cudaMemcpyHostToDevice));
    say("copy in, 1200 bytes over", cudaMemcpy(a, host, 1600, cudaMemcpyHostToDevice));
    say("copy out, 4 bytes over", cudaMemcpy(host, a, 404, cudaMemcpyDeviceToHost));
    say("copy out from the middle, over", cudaMemcpy(host, a + 50, 400, cudaMemcpyDeviceToHost));
    say("copy across, over", cudaMemcpy(b, a, 404, cudaMemcpyDeviceToDevice));
    say("copy of nothing", cudaMemcpy(a, host, 0, cudaMemcpyHostToDevice));
    say("memset, over", cudaMemset(a, 1, 404));
    cudaMemcpy(host, a, 4, cudaMemcpyDeviceToHost);
    printf("first word after that: %d\n", host[0]);
    say("symbol, over", cudaMemcpyToSymbol(table, host, 20));

    say("device <- host as DeviceToHost", cudaMemcpy(a, host, 400, cudaMemcpyDeviceToHost));
    say("host <- device as HostToDevice", cudaMemcpy(host, a, 400, cudaMemcpyHostToDevice));
    say("device <- host as DeviceToDevice", cudaMemcpy(a, host, 400, cudaMemcpyDeviceToDevice));
    say("host <- device as DeviceToDevice", cudaMemcpy(host, a, 400, cudaMemcpyDeviceToDevice));
    say("device <- device as HostToDevice", cudaMemcpy(b, a, 400, cudaMemcpyHostToDevice));
    say("device <- device as DeviceToHost", cudaMemcpy(b, a, 400, cudaMemcpyDeviceToHost));
    say("host <- host as HostToDevice", cudaMemcpy(other, host, 400, cudaMemcpyHostToDevice));
    say("host <- host as DeviceToHost", cudaMemcpy(other, host, 400, cudaMemcpyDeviceToHost));
    say("host <- host as HostToHost", cudaMemcpy(other, host, 400, cudaMemcpyHostToHost));
    say("direction 7", cudaMemcpy(a, host, 400, (cudaMemcpyKind)7));
    say("copy to null", cudaMemcpy(NULL, host, 400, cudaMemcpyHostToDevice));
    say("memset of a host pointer", cudaMemset(host, 0, 400));

    say("free of the middle", cudaFree(b + 1));
    say("free", cudaFree(b));
    say("free again", cudaFree(b));
    say("copy to freed", cudaMemcpy(b, host, 400, cudaMemcpyHostToDevice));
    say("free of a host pointer", cudaFree(host));
    say("free of null", cudaFree(NULL));

    p = a;
    say("malloc of 1 TB", cudaMalloc(&p, 1ULL << 40));
    printf("pointer is then %s\n", p == NULL ? "null" : p == a ? "unchanged" : "new");
    p = a;
    say("malloc of 0", cudaMalloc(&p, 0));
    printf("pointer is then %s\n", p == NULL ? "null" : p == a ? "unchanged" : "new");

    say("plain copy to a symbol", cudaMemcpy(weights, host, 16, cudaMemcpyHostToDevice));

    cudaDeviceProp prop;
    say("device 7", cudaSetDevice(7));
    say("device -1", cudaSetDevice(-1));
    say("properties of device 7", cudaGetDeviceProperties(&prop, 7));

    cudaEvent_t never, once;
    float ms;
    cudaEventCreate(&never);
    cudaEventCreate(&once);
    cudaEventRecord(once);
    cudaEventSynchronize(once);
    say("interval from an unrecorded event", cudaEventElapsedTime(&ms, never, once));
    say("sync at the end", cudaDeviceSynchronize());
}
