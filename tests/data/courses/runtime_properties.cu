// The less usual members of cudaDeviceProp that are the same on every H100.
#include <cstdio>
#include <cstring>

#define ONE(member) printf(#member " %lld\n", (long long)p.member)
#define TWO(member) ONE(member[0]), ONE(member[1])
#define THREE(member) TWO(member), ONE(member[2])

int main() {
  cudaDeviceProp p;
  memset(&p, 0, sizeof p);
  p.major = 3;
  int device = -1;
  cudaChooseDevice(&device, &p);
  cudaGetDeviceProperties(&p, device);
  ONE(maxTexture1D), ONE(maxTexture1DMipmap), TWO(maxTexture2D), TWO(maxTexture2DMipmap);
  THREE(maxTexture2DLinear), TWO(maxTexture2DGather), THREE(maxTexture3D), THREE(maxTexture3DAlt);
  ONE(maxTextureCubemap), TWO(maxTexture1DLayered), THREE(maxTexture2DLayered), TWO(maxTextureCubemapLayered);
  ONE(maxSurface1D), TWO(maxSurface2D), THREE(maxSurface3D), TWO(maxSurface1DLayered);
  THREE(maxSurface2DLayered), ONE(maxSurfaceCubemap), TWO(maxSurfaceCubemapLayered);
  ONE(textureAlignment), ONE(texturePitchAlignment), ONE(surfaceAlignment), ONE(memPitch);
  ONE(reservedSharedMemPerBlock), ONE(accessPolicyMaxWindowSize), ONE(streamPrioritiesSupported);
  ONE(globalL1CacheSupported), ONE(localL1CacheSupported), ONE(computePreemptionSupported);
  ONE(cooperativeLaunch), ONE(clusterLaunch), ONE(memoryPoolsSupported), ONE(integrated), ONE(tccDriver);
}
