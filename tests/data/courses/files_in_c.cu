// A binary image is written, read back and inverted. Then options, and a text file.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__global__ void invert(unsigned char* pixels, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) pixels[i] = 255 - pixels[i];
}

int main() {
  FILE* file = fopen("ramp.pgm", "wb");
  fprintf(file, "P5\n# a ramp\n%d %d\n255\n", 20, 13);
  for (int i = 0; i < 260; ++i) fputc(i, file);
  fclose(file);

  char line[64];
  int width, height;
  file = fopen("ramp.pgm", "rb");
  fgets(line, sizeof line, file);
  if (ungetc(getc(file), file) == '#') fgets(line, sizeof line, file);
  const int fields = fscanf(file, "%d %d %*d%*c", &width, &height);
  printf("%d fields, pixels at %ld\n", fields, ftell(file));
  unsigned char *pixels, host[300];
  const size_t count = fread(host, 1, sizeof host, file);
  printf("%zu pixels, end %d\n", count, feof(file) != 0);
  fseek(file, -2, SEEK_END);
  printf("next to last %d\n", fgetc(file));
  fclose(file);
  cudaMalloc(&pixels, count);
  cudaMemcpy(pixels, host, count, cudaMemcpyHostToDevice);
  invert<<<height, width>>>(pixels, count);
  cudaMemcpy(host, pixels, count, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[10], host[259]);
  printf("removed %d, ", remove("ramp.pgm"));
  if (!fopen("ramp.pgm", "r")) printf("%s\n", strerror(errno));

  char words[][8] = {"run", "-vn", "12", "-s0.5", "--", "-x"};
  char* argv[] = {words[0], words[1], words[2], words[3], words[4], words[5], NULL};
  for (int option; (option = getopt(6, argv, "vn:s:")) != -1;) printf("-%c %s\n", option, option == 'v' ? "" : optarg);
  printf("then %s\n", argv[optind]);

  file = fopen("common/points.csv", "r");
  for (float x, y; fgets(line, sizeof line, file);) {
    char name[32];
    if (sscanf(line, "%31[^,],%f,%f", name, &x, &y) == 3) printf("%s at %g %g\n", name, x, y);
  }
}
