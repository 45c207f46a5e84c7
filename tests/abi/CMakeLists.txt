add_library(abi_results STATIC gpu/Results.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(abi_tests ${sources})
target_link_libraries(abi_tests PRIVATE abi_results reedcc_core catch_main)
target_compile_definitions(abi_tests PRIVATE
  REEDCC_CONFORMANCE_SOURCES="${PROJECT_SOURCE_DIR}/kernels/conformance")

foreach(tier IN ITEMS layout linkage machinery)
  add_test(NAME abi.${tier} COMMAND abi_tests "[${tier}]")
  set_tests_properties(abi.${tier} PROPERTIES LABELS abi
    ENVIRONMENT "REEDCC_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")
endforeach()

# This one travels to the machine with the GPU. test_gpu.py runs it here.
add_executable(abi_gpu_tests gpu/GpuTest.cpp gpu/Reporter.cpp)
target_link_libraries(abi_gpu_tests PRIVATE
  abi_results reedcc_core catch_main -static-libstdc++ -static-libgcc)
