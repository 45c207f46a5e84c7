cmake_minimum_required(VERSION 3.25)
project(embedded LANGUAGES CXX CUDA)

find_package(Reedcc 0.1 REQUIRED)
find_package(CUDAToolkit REQUIRED)

add_executable(app main.cpp total.cu)
target_compile_definitions(app PRIVATE FACTOR=3)
target_link_libraries(app PRIVATE CUDA::cuda_driver)
reedcc_embed_ptx(app programs.cu)
reedcc_embed_ptx(app scale.cu)
reedcc_embed_ptx(app scale.cu NAME scale_code FORMAT FATBIN ARCHITECTURES 80 90-real
  OPTIONS -lineinfo)
