add_library(abi_results STATIC gpu/Results.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(abi_tests ${sources})
target_link_libraries(abi_tests PRIVATE abi_results reedcc_core catch_main)
target_compile_definitions(abi_tests PRIVATE
  REEDCC_CONFORMANCE_SOURCES="${PROJECT_SOURCE_DIR}/kernels/conformance")

set(cache "REEDCC_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")
foreach(tier IN ITEMS layout linkage machinery)
  add_test(NAME abi.${tier} COMMAND abi_tests "[${tier}]")
  set_tests_properties(abi.${tier} PROPERTIES LABELS abi ENVIRONMENT "${cache}")
endforeach()

# A sample. docs/abi.md says how to run the whole tier for Windows.
find_program(REEDCC_MINGW_COMPILER x86_64-w64-mingw32-g++)
add_test(NAME abi.layout_windows COMMAND abi_tests "random*")
set_tests_properties(abi.layout_windows PROPERTIES LABELS abi
  DISABLED $<NOT:$<BOOL:${REEDCC_MINGW_COMPILER}>>
  ENVIRONMENT "${cache};REEDCC_ABI_TARGET=x86_64-w64-mingw32;REEDCC_ABI_TYPES=500")

# This one travels to the machine with the GPU. test_gpu.py runs it here.
add_executable(abi_gpu_tests gpu/GpuTest.cpp gpu/Reporter.cpp)
# The reporter needs Catch2's header in another configuration.
set_target_properties(abi_gpu_tests PROPERTIES UNITY_BUILD OFF)
target_link_libraries(abi_gpu_tests PRIVATE
  abi_results reedcc_core catch_main -static-libstdc++ -static-libgcc)
