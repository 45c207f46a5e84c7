// One compiler builds library.cu, and the other caller.cu.
#pragma once

#include <cuda_fp16.h>

#include "types.cuh"

__global__ void digestKernel(char small, Record record, Empty, Odd odd, short last, double* result);
extern "C" __global__ void unmangledKernel(float value, double* result);
template <class Number, int factor>
__global__ void scaleKernel(Number value, double* result);

// Host functions, which launch a kernel of the library's and one of the caller's.
Record launchInLibrary(Record record, Odd odd, double* result);
void launchForCaller(void (*kernel)(Record, double*), Record record, double* result);

#ifdef __CUDACC_RDC__
// Counts its copies and destructions, so it can't travel in registers.
struct Counted {
  __device__ explicit Counted(int* counter) : alive(counter) { ++*alive; }
  __device__ Counted(const Counted& other) : alive(other.alive) { ++*alive; }
  __device__ ~Counted() { --*alive; }
  int* alive;
};

struct Table {
  short values[50];
};

struct Shape {
  __device__ virtual double area(Odd scale) const = 0;
};

extern __device__ Record libraryRecord;
extern __constant__ int libraryConstants[3];

__device__ double digestOnDevice(char small, Record record, Empty, Odd odd, short last);
__device__ signed char narrowSum(signed char a, unsigned short b, bool c, Mode mode);
__device__ Record withTag(Record record, char tag);
__device__ Odd reversed(Odd odd);
__device__ float3 scaled(float3 vector, double2 factors);
__device__ __half2 addHalves(__half2 pair, __half single);
__device__ __int128 shifted(char distance, __int128 value);
__device__ int aliveInside(Counted counted);
__device__ Counted makeCounted(int* counter);
__device__ int lookUp(Table table, const int& index);
__device__ double callBack(double (*function)(Record), Record record);
__device__ const Shape* makeSquare(void* room, double side);

// The caller defines this one for the library.
__device__ double weightOf(Record record);
__global__ void callCallerKernel(Record record, double* result);
#endif
