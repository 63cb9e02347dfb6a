// A CSV file goes through a kernel into a binary file and a report.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

__global__ void lengths(const float2* points, float* out) { out[threadIdx.x] = fabsf(points[threadIdx.x].x) + points[threadIdx.x].y; }

int main() {
  std::ifstream in("common/points.csv");
  std::string line, cell;
  std::getline(in, line);
  std::vector<std::string> names;
  float2* points;
  float* out;
  cudaMallocManaged(&points, 3 * sizeof(float2));
  cudaMallocManaged(&out, 3 * sizeof(float));
  while (std::getline(in, line)) {
    std::istringstream cells(line);
    char comma;
    std::getline(cells, cell, ',');
    cells >> points[names.size()].x >> comma >> points[names.size()].y;
    names.push_back(cell);
  }
  lengths<<<1, 3>>>(points, out);
  cudaDeviceSynchronize();
  std::ofstream("out.bin", std::ios::binary).write(reinterpret_cast<char*>(out), 3 * sizeof(float));

  std::ifstream binary("out.bin", std::ios::binary | std::ios::ate);
  std::vector<float> back(binary.tellg() / sizeof(float));
  binary.seekg(0, std::ios::beg);
  binary.read((char*)back.data(), back.size() * sizeof(float));
  for (size_t i = 0; i < back.size(); ++i) {
    std::ofstream report("report.txt", i == 0 ? std::ios::out : std::ios::app);
    report << std::left << std::setw(14) << names[i] << std::fixed << std::setprecision(2) << back[i] << '\n';
  }
  std::ifstream report("report.txt");
  std::stringstream all;
  all << report.rdbuf();
  std::cout << all.str() << std::boolalpha << in.eof() << ' ' << std::ifstream("absent.txt").is_open() << '\n';
  binary.seekg(0);
  const std::string bytes((std::istreambuf_iterator<char>(binary)), std::istreambuf_iterator<char>());
  std::cout << bytes.size() << " bytes\n";
}
