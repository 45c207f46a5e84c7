#include <new>

#include "library.cuh"

__global__ void digestKernel(char small, Record record, Empty, Odd odd, short last,
                             double* result) {
  *result = digest(small, record, odd, last);
}

extern "C" __global__ void unmangledKernel(float value, double* result) { *result = value + 1; }

template <class Number, int factor>
__global__ void scaleKernel(Number value, double* result) {
  *result = value * factor;
}
template __global__ void scaleKernel<short, 3>(short, double*);

Record launchInLibrary(Record record, Odd odd, double* result) {
  digestKernel<<<1, 1>>>(-4, record, {}, odd, 1000, result);
  record.level += 1;
  return record;
}

void launchForCaller(void (*kernel)(Record, double*), Record record, double* result) {
  kernel<<<1, 1>>>(record, result);
}

#ifdef __CUDACC_RDC__
__device__ Record libraryRecord;
__constant__ int libraryConstants[3] = {10, 20, 30};

__device__ double digestOnDevice(char small, Record record, Empty, Odd odd, short last) {
  return digest(small, record, odd, last);
}

__device__ signed char narrowSum(signed char a, unsigned short b, bool c, Mode mode) {
  return (a + b + c + int(mode)) / 1000 - 100;
}

__device__ Record withTag(Record record, char tag) {
  record.tag = tag;
  return record;
}

__device__ Odd reversed(Odd odd) { return {{odd.letters[2], odd.letters[1], odd.letters[0]}}; }

__device__ float3 scaled(float3 vector, double2 factors) {
  return make_float3(vector.x * factors.x, vector.y, vector.z * factors.y);
}

__device__ __half2 addHalves(__half2 pair, __half single) { return pair + __half2half2(single); }
__device__ __int128 shifted(char distance, __int128 value) { return value << distance; }
__device__ int aliveInside(Counted counted) { return *counted.alive; }
__device__ Counted makeCounted(int* counter) { return Counted(counter); }
__device__ int lookUp(Table table, const int& index) { return table.values[index]; }
__device__ double callBack(double (*function)(Record), Record record) { return function(record); }

struct Square : Shape {
  __device__ explicit Square(double length) : side(length) {}
  __device__ double area(Odd scale) const override { return side * side * scale.letters[2]; }
  double side;
};

__device__ const Shape* makeSquare(void* room, double side) { return new (room) Square(side); }

__global__ void callCallerKernel(Record record, double* result) {
  *result = weightOf(record) + libraryRecord.level;
}
#endif
