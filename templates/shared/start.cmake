# cmake -B build && cmake --build build && build/app
cmake_minimum_required(VERSION 3.25)

# reedcc compiles the CUDA code, unless another compiler is named.
set(reedcc_hint "@REEDCC_PREFIX@")
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  if(CMAKE_HOST_WIN32 AND NOT CMAKE_TOOLCHAIN_FILE)
    set(CMAKE_TOOLCHAIN_FILE "${reedcc_hint}/share/reedcc/toolchains/mingw.cmake")
  endif()
  find_program(CMAKE_CUDA_COMPILER reedcc HINTS "${reedcc_hint}/bin" REQUIRED)
endif()
# Code for sm_75 also runs on every later GPU. "native" builds for this machine's.
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The GPUs to build for")

project(@PROJECT_NAME@ LANGUAGES CXX CUDA)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
