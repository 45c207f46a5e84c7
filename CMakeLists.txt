cmake_minimum_required(VERSION 3.25)
project(reedcc VERSION 0.1.0 DESCRIPTION "CUDA without nvcc" LANGUAGES C CXX)

option(REEDCC_BUILD_PLUGIN "Build the clang plugin" ON)
option(REEDCC_BUILD_TESTS "Build the tests" ON)
# Compiler and clang-tidy alike spend most of their time on the headers that the files share.
option(CMAKE_UNITY_BUILD "Compile neighbouring files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 18)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  # Neither the driver nor the plugin has a hot loop, and higher levels double the build time.
  add_compile_options(-O1)
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Lets ccache reuse the project's own precompiled headers.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# The build tree is laid out like an installed one, so the driver finds its parts in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# On Windows a link needs privileges, so a copy stands in.
function(reedcc_link_into folder path)
  cmake_path(GET path FILENAME name)
  if(CMAKE_HOST_WIN32)
    file(COPY "${path}" DESTINATION "${folder}")
  else()
    file(CREATE_LINK "${path}" "${folder}/${name}" SYMBOLIC)
  endif()
endfunction()

include(cmake/HeaderLibraries.cmake)
add_subdirectory(src)
include(cmake/Install.cmake)
if(REEDCC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
