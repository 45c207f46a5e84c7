# Builds Windows programs with clang, lld and MinGW-w64, and their CUDA code with reedcc:
#
#   cmake -B build -DCMAKE_TOOLCHAIN_FILE=toolchains/mingw.cmake -DCMAKE_CUDA_COMPILER=clang++
#
# REEDCC_TARGET=x86_64-w64-mingw32ucrt or CMAKE_SYSROOT chooses another MinGW-w64, and
# CUDAToolkit_ROOT a toolkit.
if(NOT CMAKE_HOST_WIN32)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SYSTEM_PROCESSOR AMD64)
endif()
if(NOT REEDCC_TARGET)
  set(REEDCC_TARGET x86_64-w64-mingw32)
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES REEDCC_TARGET REEDCC_PROGRAM
  CMAKE_SYSROOT CUDAToolkit_ROOT)

set(reedcc_clang "")
include("${CMAKE_CURRENT_LIST_DIR}/mingw/DescribeCuda.cmake")

cmake_path(GET reedcc_clang PARENT_PATH reedcc_clang_folder)
find_program(CMAKE_C_COMPILER NAMES clang-22 clang HINTS ${reedcc_clang_folder})
find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ HINTS ${reedcc_clang_folder})
set(CMAKE_C_COMPILER_TARGET ${REEDCC_TARGET})
set(CMAKE_CXX_COMPILER_TARGET ${REEDCC_TARGET})
# As GCC does. std::call_once and std::future use thread-locals of libstdc++.
foreach(language C CXX)
  if(CMAKE_${language}_COMPILER MATCHES "clang[^/]*$")
    set(CMAKE_${language}_FLAGS_INIT -femulated-tls)
  endif()
endforeach()

# MinGW's runtime goes into each program, which then needs none of its DLLs. clang does not add
# the thread library that libstdc++ may be built on.
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
    "-fuse-ld=lld -static-libstdc++ -static-libgcc -l:libwinpthread.a")
endforeach()

# This machine's own headers and libraries are of no use to a Windows program.
if(NOT CMAKE_HOST_WIN32)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "/usr/${REEDCC_TARGET}")
  list(APPEND CMAKE_SYSTEM_IGNORE_PREFIX_PATH / /usr /usr/local)
endif()
