# What ./run and ./check need on a Linux without apt, but for the graphics drivers:
#     micromamba create --file environment.yml && micromamba run --name searchlight ./run
name: searchlight
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - icu
  - nlohmann_json
  - openssl
  - libhwy
  - imgui >=1.92
  - vulkan-headers # imgui's CMake package asks for them
  - glfw
  - glad
  - libegl-devel
  - fontconfig
  - expat # fontconfig.pc asks for it
  - libpng
  - zlib
  - giflib
  - font-inter
  - font-ttf-source-code-pro # conda-forge has no JetBrains Mono
  - qtawesome # for its Font Awesome
  - bubblewrap
  # For the tests.
  - gtest
  - gmock
  - ffmpeg =*=lgpl*
  - python
  - xorg-xvfb-server
  - xdotool
  - procps-ng
