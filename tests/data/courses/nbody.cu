#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SOFTENING 1e-2f

typedef struct Body { float x, y, vx, vy; } Body;

__global__ void pull(Body *p, float dt, int n) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i < n) {
    float fx = 0.0f; float fy = 0.0f;
    for (int j = 0; j < n; j++) {
      float dx = p[j].x - p[i].x, dy = p[j].y - p[i].y;
      float inverse = rsqrtf(dx*dx + dy*dy + SOFTENING);
      float cubed = inverse * inverse * inverse;
      fx += dx * cubed; fy += dy * cubed;
    }
    p[i].vx += dt*fx; p[i].vy += dt*fy;
  }
}

int main(const int argc, const char** argv) {
  int n = 100;
  const float dt = argc > 1 ? atof(argv[1]) : 0.001f;
  Body *p = (Body*)malloc(n * sizeof(Body)), *d_p;
  for (int i = 0; i < n; i++) {
    float angle = 2 * M_PI * i / n, radius = pow(1.01, i);
    p[i] = Body{radius * cosf(angle), radius * sinf(angle), 0, 0};
  }
  cudaMalloc(&d_p, n * sizeof(Body));
  for (int iteration = 1; iteration <= 4; iteration++) {
    cudaMemcpy(d_p, p, n * sizeof(Body), cudaMemcpyHostToDevice);
    pull<<<(n + 63) / 64, 64>>>(d_p, dt, n);
    cudaMemcpy(p, d_p, n * sizeof(Body), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) { p[i].x += p[i].vx*dt; p[i].y += p[i].vy*dt; }
    printf("step %d: body 10 moves at (%.3f, %.3f)\n", iteration, p[10].vx, p[10].vy);
  }
  free(p);
  cudaFree(d_p);
}
