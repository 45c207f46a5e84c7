cmake_minimum_required(VERSION 3.18)
project(properties LANGUAGES CXX)

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(FATAL_ERROR "This project needs CUDA.")
endif()
enable_language(CUDA)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
set(CMAKE_BUILD_RPATH $ORIGIN ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
list(FILTER CMAKE_BUILD_RPATH EXCLUDE REGEX stubs)

# The archive holds its own device link, so that a C++ program can use it as it is.
add_library(resolved STATIC cube.cu cubes.cu)
set_target_properties(resolved PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)

add_library(steps SHARED steps.cu)
set_target_properties(steps PROPERTIES CUDA_ARCHITECTURES "80-real;86-virtual")
target_include_directories(steps PRIVATE include)
target_compile_definitions(steps PRIVATE "GREETING=\"two words\"")
target_compile_options(steps PRIVATE -Wall --expt-relaxed-constexpr -maxrregcount=40
  "SHELL:-Xptxas -O2" "SHELL:-Xcudafe --diag_suppress=177" "SHELL:-Werror all-warnings")

add_executable(app main.cpp)
target_link_libraries(app PRIVATE resolved steps)
