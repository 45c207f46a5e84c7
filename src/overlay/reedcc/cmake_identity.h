// Only for the file by which CMake identifies a compiler. With this macro CMake drives reedcc by
// its rules for nvcc, which cover every CUDA property. It follows the prelude because the
// toolkit's headers would take it as leave to use built-ins that only nvcc has.
#define __NVCC__ 1
