// Programs run on GCC's OpenMP runtime, whose locks have other sizes than those of LLVM's header.
#pragma once
#include REEDCC_GCC_OMP_H
