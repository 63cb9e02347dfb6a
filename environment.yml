# What it takes to build gridscope. ./run installs it under third_party/env.
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler=1.11
  - cmake=4.4
  - ninja=1.13
  - imgui=1.92.8
  - libvulkan-headers=1.4 # ImGui's CMake package asks for them
  - glfw=3.5
  - giflib=5.2.2
  - glad=0.1.36
  # Loaders and headers only. Mesa here would force software rendering on everyone.
  - libgl-devel=1.7 # [linux]
  - libegl-devel=1.7 # [linux]
  - libopengl-devel=1.7 # [linux]
  - glm=1.0
  - cli11=2.7
  - nlohmann_json=3.12
  - fmt=12.2
  - utfcpp=4
  - libpng=1.6
  - cairo=1.18
  - freetype=2.14
  - zlib=1.3
  - font-ttf-source-code-pro=2.038
  - font-ttf-ubuntu=0.83
  - gtest=1.17
