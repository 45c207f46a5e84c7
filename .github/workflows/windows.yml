# Builds reedcc against MSYS2's clang, as docs/windows.md describes. Not yet run, so it starts only
# by hand.
name: windows

on: workflow_dispatch

permissions:
  contents: read

jobs:
  msys2:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            clang:p lld:p llvm:p cmake:p ninja:p cli11:p nlohmann-json:p xxhash:p python-pip:p make:p
      - name: Build
        run: |
          cmake -B build -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
            -DREEDCC_BUILD_TESTS=OFF
          cmake --build build
          cmake --install build --prefix ~/reedcc
      - name: Build a new project
        run: |
          export PATH=~/reedcc/bin:$PATH
          reedcc toolkit install
          reedcc new hello
          mingw32-make -C hello
