# The toolchain that ./run installs. On Linux x86-64 it installs environment.lock, which is this file solved.
name: fairdice
channels:
  - conda-forge
dependencies:
  - emscripten=3.1.58
  - nodejs=22.22.3
  - cmake=4.4.4
  - ninja=1.13.2
  - python=3.12.15
  # test
  - gxx=14.4.0
  - catch2=3.16.0
  - openssl=3.6.5
  - clangxx=19.1.7
  - clang-format=19.1.7
  - compiler-rt=19.1.7
  - geckodriver=0.37.1
  - ruff=0.16.9
  - mypy=1.20.0
  - shellcheck=0.11.0
