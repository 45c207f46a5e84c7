find_package(CUDAToolkit REQUIRED)
add_executable(app main.cu)
target_link_libraries(app PRIVATE CUDA::cufft)
