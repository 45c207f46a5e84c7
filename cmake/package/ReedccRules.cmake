# The toolchain file has CMake read this after its own rules for the CUDA compiler. They put include
# folders into an --options-file, and sccache caches no command that has one.
set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
