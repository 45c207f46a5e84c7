// `reedcc env` has nvcc include this, through NVCC_APPEND_FLAGS. reedcc itself leaves it out.
#ifndef REEDCC_ALLOW_NVCC
#error \
    "NVIDIA's nvcc ran under `reedcc env`. Have the build run nvcc or $CUDA_HOME/bin/nvcc, and configure in a new folder a tree that remembers NVIDIA's. To use it anyway, give it -DREEDCC_ALLOW_NVCC."
#endif
