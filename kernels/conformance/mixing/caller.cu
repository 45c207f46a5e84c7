#include <initializer_list>

#include "expect.cuh"
#include "library.cuh"

__global__ void levelKernel(Record record, double* result) { *result = record.level; }

static void launchAcrossTheBorder(double* result) {
  digestKernel<<<1, 1>>>(-4, someRecord, {}, someOdd, 1000, result);
  expect("the library's kernel", take(result), someDigest);
  unmangledKernel<<<1, 1>>>(2.5f, result);
  expect("its extern \"C\" kernel", take(result), 3.5);
  scaleKernel<short, 3><<<1, 1>>>(-7, result);
  expect("its kernel template", take(result), -21);

  float value = 8;
  void* arguments[] = {&value, &result};
  check(cudaLaunchKernel(reinterpret_cast<const void*>(unmangledKernel), 1, 1, arguments));
  expect("its kernel by address", take(result), 9);

  expect("a struct that it returns", launchInLibrary(someRecord, someOdd, result).level, 301);
  expect("its own launch", take(result), someDigest);
  launchForCaller(levelKernel, someRecord, result);
  expect("its launch of the caller's kernel", take(result), 300);
}

#ifdef __CUDACC_RDC__
__device__ double weightOf(Record record) { return record.weight; }

// Makes a kernel of the statements, which see `record` and `odd`, and compares what they return.
#define EXPECT_ON_DEVICE(name, wanted, ...)                                                 \
  static __device__ double name([[maybe_unused]] Record record, [[maybe_unused]] Odd odd) { \
    __VA_ARGS__;                                                                            \
  }                                                                                         \
  __global__ void name##Kernel(Record record, Odd odd, double* result) {                    \
    *result = name(record, odd);                                                            \
  }                                                                                         \
  static void name##Case(double* result) {                                                  \
    name##Kernel<<<1, 1>>>(someRecord, someOdd, result);                                    \
    expect(#name, take(result), wanted);                                                    \
  }

EXPECT_ON_DEVICE(structArguments, someDigest, return digestOnDevice(-4, record, {}, odd, 1000))
EXPECT_ON_DEVICE(narrowArguments, -40, return narrowSum(-100, 60000, true, record.mode))
EXPECT_ON_DEVICE(structResult, someDigest + 2, return digest(-4, withTag(record, 4), odd, 1000))
EXPECT_ON_DEVICE(oddSizedResult, 9, return reversed(odd).letters[0])
EXPECT_ON_DEVICE(vectors, 15, return scaled({1, 2, 3}, {4, 5}).z)
EXPECT_ON_DEVICE(halves, 5,
                 return __high2float(addHalves(__floats2half2_rn(1, 2), __float2half(3))))
EXPECT_ON_DEVICE(wideInteger, 3 << 6, return int(shifted(70, record.tag) >> 64))
EXPECT_ON_DEVICE(copiedArgument, 21, int alive = 0; Counted first(&alive);
                 const int inside = aliveInside(first); return 10 * inside + alive)
EXPECT_ON_DEVICE(constructedResult, 1, int alive = 0; Counted made = makeCounted(&alive);
                 return alive)
EXPECT_ON_DEVICE(largeArgument, 77, Table table = {}; table.values[41] = 77;
                 return lookUp(table, 41))
EXPECT_ON_DEVICE(functionPointer, 1.5, return callBack(weightOf, record))
EXPECT_ON_DEVICE(virtualFunction, 36, double room[2]; return makeSquare(room, 2)->area(odd))
EXPECT_ON_DEVICE(variables, 330, return libraryRecord.level + libraryConstants[2])

static void callAcrossTheBorder(double* result) {
  check(cudaMemcpyToSymbol(libraryRecord, &someRecord, sizeof someRecord));
  for (const auto run :
       {structArgumentsCase, narrowArgumentsCase, structResultCase, oddSizedResultCase, vectorsCase,
        halvesCase, wideIntegerCase, copiedArgumentCase, constructedResultCase, largeArgumentCase,
        functionPointerCase, virtualFunctionCase, variablesCase}) {
    run(result);
  }
  callCallerKernel<<<1, 1>>>(someRecord, result);
  expect("the library's call of the caller's device function", take(result), 301.5);
}
#endif

int main() {
  double* result = newResult();
  launchAcrossTheBorder(result);
#ifdef __CUDACC_RDC__
  callAcrossTheBorder(result);
#endif
  return failures != 0;
}
