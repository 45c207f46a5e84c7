# find_package(Reedcc): the target Reedcc::reedcc, and reedcc_embed_ptx().
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

get_filename_component(Reedcc_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(Reedcc_PREFIX "${Reedcc_PREFIX}/../../.." ABSOLUTE)
set(Reedcc_EXECUTABLE "${Reedcc_PREFIX}/bin/reedcc")
if(CMAKE_HOST_WIN32)
  string(APPEND Reedcc_EXECUTABLE .exe)
endif()
if(NOT TARGET Reedcc::reedcc)
  add_executable(Reedcc::reedcc IMPORTED)
  set_target_properties(Reedcc::reedcc PROPERTIES IMPORTED_LOCATION "${Reedcc_EXECUTABLE}")
endif()

# Without the CUDA language, FindCUDAToolkit asks a program called nvcc where the toolkit is.
if(NOT CUDAToolkit_ROOT AND NOT DEFINED ENV{CUDAToolkit_ROOT} AND NOT CMAKE_CUDA_COMPILER_LOADED)
  set(CUDAToolkit_NVCC_EXECUTABLE "${Reedcc_EXECUTABLE}" CACHE FILEPATH "The CUDA compiler")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ReedccEmbed.cmake")
cmake_policy(POP)
