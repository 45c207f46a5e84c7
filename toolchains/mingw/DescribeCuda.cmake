# Tells CMake what it would otherwise try to learn about the CUDA compiler: its own ways assume
# MSVC for every Windows target. reedcc takes nvcc's flags, so it goes by NVIDIA's identity.

# Whichever of reedcc's names was given, a bare clang++ on PATH would be the real one.
if(IS_ABSOLUTE "${CMAKE_CUDA_COMPILER}")
  file(REAL_PATH "${CMAKE_CUDA_COMPILER}" reedcc_named)
  cmake_path(GET reedcc_named PARENT_PATH reedcc_named)
endif()
find_program(REEDCC_PROGRAM reedcc HINTS ${reedcc_named} "${CMAKE_CURRENT_LIST_DIR}/../../build/bin"
  "${CMAKE_CURRENT_LIST_DIR}/../../../../bin")

set(reedcc_choices --target=${REEDCC_TARGET})
if(CUDAToolkit_ROOT)
  list(APPEND reedcc_choices "--cuda-path=${CUDAToolkit_ROOT}")
endif()
if(CMAKE_SYSROOT)
  list(APPEND reedcc_choices "--sysroot=${CMAKE_SYSROOT}")
endif()
set(reedcc_failure "reedcc was not found. Put it on PATH, or set REEDCC_PROGRAM.")
if(REEDCC_PROGRAM)
  execute_process(COMMAND "${REEDCC_PROGRAM}" toolkit show ${reedcc_choices}
    OUTPUT_VARIABLE reedcc_toolkit ERROR_VARIABLE reedcc_failure ENCODING UTF8)
endif()
if(NOT reedcc_toolkit)
  # Projects in C and C++ alone need no reedcc.
  if(CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "${reedcc_failure}")
  endif()
  return()
endif()

function(reedcc_read_toolkit result key)
  string(JSON values GET "${reedcc_toolkit}" ${key})
  string(JSON type TYPE "${reedcc_toolkit}" ${key})
  if(type STREQUAL "ARRAY")
    string(JSON count LENGTH "${values}")
    set(values "")
    while(count GREATER 0)
      math(EXPR count "${count} - 1")
      string(JSON value GET "${reedcc_toolkit}" ${key} ${count})
      list(PREPEND values "${value}")
    endwhile()
  endif()
  set(${result} "${values}" PARENT_SCOPE)
endfunction()

set(CMAKE_CUDA_COMPILER "${REEDCC_PROGRAM}" CACHE FILEPATH "CUDA compiler" FORCE)
set(CMAKE_CUDA_COMPILER "${REEDCC_PROGRAM}")
set(CMAKE_CUDA_COMPILER_ID_RUN TRUE)
set(CMAKE_CUDA_COMPILER_ID NVIDIA)
set(CMAKE_CUDA_SIMULATE_ID Clang)
set(CMAKE_CUDA_SIMULATE_VERSION 22)
set(CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT 17)
set(CMAKE_CUDA_EXTENSIONS_COMPUTED_DEFAULT ON)
reedcc_read_toolkit(reedcc_clang clang)
reedcc_read_toolkit(CMAKE_CUDA_COMPILER_VERSION version)
reedcc_read_toolkit(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION version)
reedcc_read_toolkit(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT root)
reedcc_read_toolkit(CMAKE_CUDA_COMPILER_LIBRARY_ROOT root)
reedcc_read_toolkit(reedcc_includes includeFolders)
reedcc_read_toolkit(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES libraryFolders)
reedcc_read_toolkit(CMAKE_CUDA_ARCHITECTURES_ALL architectures)
reedcc_read_toolkit(reedcc_architecture defaultArchitecture)
set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR ${CMAKE_CUDA_ARCHITECTURES_ALL})
list(FILTER CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR INCLUDE REGEX "0$|^${reedcc_architecture}$")
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
  set(CMAKE_CUDA_ARCHITECTURES ${reedcc_architecture} CACHE STRING "CUDA architectures")
endif()

# CMake takes the folders, the linker and the runtime only from lines such as `nvcc -v` prints.
list(JOIN reedcc_includes "\" \"-I" reedcc_includes)
set(reedcc_libraries "\"-L${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES}\"")
string(CONCAT CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT
  "#$ INCLUDES=\"-I${reedcc_includes}\"\n"
  "#$ LIBRARIES=${reedcc_libraries}\n"
  "\"${reedcc_clang}\" ${reedcc_libraries} -lcudadevrt -lcudart\n")

# With no name, FindCUDAToolkit would take a Linux toolkit's targets/ itself for the headers' home.
set(CUDAToolkit_TARGET_NAME x86_64-windows)

# Before the toolkit's own lib/x64, where find_library would meet libraries for MSVC.
list(PREPEND CMAKE_LIBRARY_PATH ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})

# libcu++ needs the overlay in plain C++ too, and ahead of the toolkit's headers.
file(REAL_PATH "${REEDCC_PROGRAM}" reedcc_overlay)
cmake_path(SET reedcc_overlay NORMALIZE "${reedcc_overlay}/../../share/reedcc/overlay/windows")
set(CMAKE_CXX_COMPILE_OBJECT "<CMAKE_CXX_COMPILER> <DEFINES> -isystem \"${reedcc_overlay}\" \
<INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

# Keeps CMake's rules for MSVC out, all but those that CudaRules.cmake replaces.
set(__WINDOWS_MSVC TRUE)
macro(__windows_compiler_msvc_enable_rc)
endmacro()
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA "${CMAKE_CURRENT_LIST_DIR}/CudaRules.cmake")
set(CMAKE_USER_MAKE_RULES_OVERRIDE_C "${CMAKE_CURRENT_LIST_DIR}/PlaceDlls.cmake")
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX "${CMAKE_CURRENT_LIST_DIR}/PlaceDlls.cmake")

list(JOIN reedcc_choices "\" \"" reedcc_quoted_choices)
set(reedcc_quoted_choices "\"${reedcc_quoted_choices}\"")
