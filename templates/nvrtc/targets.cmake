find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE CUDA::nvrtc CUDA::cuda_driver)
