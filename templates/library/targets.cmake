add_library(histogram STATIC histogram.cu bins.cu)
target_include_directories(histogram PUBLIC .)
# Device code calls across files. It is linked within the library, so users need no such step.
set_target_properties(histogram PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE histogram)
