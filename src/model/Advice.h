#pragma once

#include <string>

namespace reedcc {

// `reedcc toolkit install` cannot: the wheels of CUDA 12 lack fatbinary and nvlink.
inline const std::string getCuda12 =
    "get CUDA 12.9 from NVIDIA's installer, or with `conda create -p FOLDER -c conda-forge "
    "cuda-nvcc=12.9`, and set CUDA_PATH to its folder";

}  // namespace reedcc
