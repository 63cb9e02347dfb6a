#include "app/launch/launch_code.hpp"

#include <fmt/format.h>

#include <array>

#include "app/launch/numbers.hpp"
#include "app/launch/unguarded.hpp"

namespace gridscope {
namespace {

constexpr std::array kExtentNames{"width", "height", "depth"};

int usedAxes(Dim3 size) { return size.z != 1 ? 3 : size.y != 1 ? 2 : 1; }

template <class Describe>
std::string eachAxis(int rank, std::string_view separator, Describe describe) {
  std::string text;
  for (int axis = 0; axis < rank; ++axis) {
    if (axis > 0) text += separator;
    text += describe(axis, "xyz"[axis], kExtentNames[size_t(axis)]);
  }
  return text;
}

std::string extentList(int rank, std::string_view type, std::string_view separator = ", ") {
  return eachAxis(rank, separator, [&](int, char, const char* extent) { return std::string(type) + extent; });
}

std::string indented(const std::string& lines, std::string_view indent) {
  std::string text(indent);
  for (const char c : lines) text += c == '\n' ? "\n" + std::string(indent) : std::string(1, c);
  return text;
}

// The code that we hand out must not have the overflow that the inspector warns about.
bool fitsInt(const Launch& launch) {
  constexpr Wide kIntMax = 0x7FFF'FFFF;
  Launch bounded = launch;
  bounded.grid = componentMax(componentMin(launch.grid, {1U << 31, 1U << 16, 1U << 16}), kOnes);
  bounded.block = componentMax(componentMin(launch.block, {1024, 1024, 64}), kOnes);
  const Dim3 extent = bounded.extent();
  return std::max({indexReach(bounded), volume(launch.data), Wide(extent.x)}) <= kIntMax;
}

std::string cudaProgram(const Launch& launch, const CodeOptions& options) {
  const int rank = launch.rank();
  const bool narrow = fitsInt(launch);
  const std::string type = narrow ? "int " : "size_t ";
  const std::string coordinates = eachAxis(rank, "\n", [&](int, char axis, const char*) {
    return fmt::format("  {1}{0} = {2}blockIdx.{0}*blockDim.{0} + threadIdx.{0};", axis, type,
                       narrow ? "" : "(size_t)");
  });
  std::string body =
      fmt::format("  {}index = {};\n  data[index] = index;", type, indexFormula(rank, launch.order));
  if (options.guard) body = fmt::format("  if ({}) {{\n{}\n  }}", guardFormula(rank), indented(body, "  "));
  const std::string sizes = eachAxis(rank, ", ", [&](int axis, char, const char* extent) {
    return fmt::format("{} = {}", extent, launch.data[axis]);
  });
  return fmt::format(
      R"(#include <cstdio>

__global__ void kernel(float* data, {parameters}) {{
{coordinates}
{body}
}}

int main() {{
  {type}{sizes};
  float* data;
  cudaMalloc(&data, sizeof(float)*{elements});
{make_stream}{opt_in}
  dim3 grid{grid};
  dim3 block{block};
  kernel<<<grid, block, {shared}, {stream}>>>(data, {arguments});

  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaDeviceSynchronize();
  printf("%s\n", cudaGetErrorString(error));
  cudaFree(data);
}}
)",
      fmt::arg("parameters", extentList(rank, type)), fmt::arg("coordinates", coordinates),
      fmt::arg("body", body), fmt::arg("type", type), fmt::arg("sizes", sizes),
      fmt::arg("elements", extentList(rank, "", "*")),
      fmt::arg("make_stream",
               options.own_stream ? "  cudaStream_t stream;\n  cudaStreamCreate(&stream);\n" : ""),
      fmt::arg("opt_in",
               launch.shared_opt_in
                   ? fmt::format(
                         "  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, {});\n",
                         launch.shared_bytes)
                   : ""),
      fmt::arg("grid", tuple(launch.grid, usedAxes(launch.grid))),
      fmt::arg("block", tuple(launch.block, usedAxes(launch.block))), fmt::arg("shared", launch.shared_bytes),
      fmt::arg("stream", options.own_stream ? "stream" : "0"), fmt::arg("arguments", extentList(rank, "")));
}

std::string numbaProgram(const Launch& launch, const CodeOptions& options) {
  const int rank = launch.rank();
  const std::string coordinates = eachAxis(rank, "\n", [](int, char axis, const char*) {
    return fmt::format("    {0} = cuda.blockIdx.{0}*cuda.blockDim.{0} + cuda.threadIdx.{0}", axis);
  });
  std::string body = fmt::format("    index = {}\n    data[index] = index", indexFormula(rank, launch.order));
  if (options.guard) body = fmt::format("    if {}:\n{}", guardFormula(rank, "and"), indented(body, "    "));
  const auto python_tuple = [](Dim3 size) {
    return usedAxes(size) == 1 ? decimal(size.x) : tuple(size, usedAxes(size));
  };
  return fmt::format(
      R"(import numpy as np
from numba import cuda

@cuda.jit
def kernel(data, {extents}):
{coordinates}
{body}

{extents} = {sizes}
data = cuda.device_array({elements}, dtype=np.float32)

grid = {grid}
block = {block}
# Numba puts the stream before the shared bytes.
kernel[grid, block, {stream}, {shared}](data, {extents})
cuda.synchronize()
)",
      fmt::arg("extents", extentList(rank, "")), fmt::arg("coordinates", coordinates), fmt::arg("body", body),
      fmt::arg("sizes",
               eachAxis(rank, ", ", [&](int axis, char, const char*) { return decimal(launch.data[axis]); })),
      fmt::arg("elements", extentList(rank, "", "*")), fmt::arg("grid", python_tuple(launch.grid)),
      fmt::arg("block", python_tuple(launch.block)),
      fmt::arg("stream", options.own_stream ? "cuda.stream()" : "0"),
      fmt::arg("shared", launch.shared_bytes));
}

}  // namespace

std::string launchLines(const Launch& launch, bool own_stream) {
  std::string rest;
  if (launch.shared_bytes > 0 || own_stream)
    rest = fmt::format(", {}{}", launch.shared_bytes, own_stream ? ", stream" : "");
  return fmt::format("dim3 grid{};\ndim3 block{};\nkernel<<<grid, block{}>>>();",
                     tuple(launch.grid, usedAxes(launch.grid)), tuple(launch.block, usedAxes(launch.block)),
                     rest);
}

std::string wholeProgram(const Launch& launch, const CodeOptions& options) {
  return options.language == Language::Cuda ? cudaProgram(launch, options) : numbaProgram(launch, options);
}

std::string indexFormula(int rank, Order order) {
  if (rank == 1) return "x";
  if (order == Order::Row) return rank == 2 ? "y*width + x" : "(z*height + y)*width + x";
  return rank == 2 ? "x*height + y" : "(x*height + y)*depth + z";
}

std::string guardFormula(int rank, std::string_view conjunction) {
  return eachAxis(rank, fmt::format(" {} ", conjunction),
                  [](int, char axis, const char* extent) { return fmt::format("{} < {}", axis, extent); });
}

std::string ceilingDivisionSum(u64 extent, u64 block) {
  return fmt::format("({0} + {1} - 1) / {1} = {2}", extent, block, ceilDiv(extent, block));
}

}  // namespace gridscope
