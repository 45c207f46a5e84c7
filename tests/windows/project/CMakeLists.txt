# CUDA as the only language, a DLL with relocatable device code, and a program that calls it.
cmake_minimum_required(VERSION 3.18)
project(square LANGUAGES CUDA)

add_library(square SHARED ../cases/parts/square.cu)
set_target_properties(square PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(square PUBLIC cuda_std_17)

add_executable(app ../cases/parts/square-caller.cu)
target_link_libraries(app PRIVATE square)
