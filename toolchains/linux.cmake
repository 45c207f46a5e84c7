# Builds a project's CUDA code with reedcc:
#
#   cmake -B build --toolchain toolchains/linux.cmake -DCMAKE_CUDA_COMPILER=clang++
#
# REEDCC_PROGRAM chooses another reedcc than this file's own, and CUDAToolkit_ROOT a toolkit.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES REEDCC_PROGRAM REEDCC_TOOLKIT_VIEW CUDAToolkit_ROOT)

# This file lies in a checkout, or in share/reedcc/toolchains of an installation.
if(NOT REEDCC_PROGRAM)
  if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../src/cli")
    set(REEDCC_PROGRAM "${CMAKE_CURRENT_LIST_DIR}/../build/bin/reedcc")
  else()
    set(REEDCC_PROGRAM "${CMAKE_CURRENT_LIST_DIR}/../../../bin/reedcc")
  endif()
endif()
get_filename_component(_reedcc_program "${REEDCC_PROGRAM}" REALPATH)
if(NOT EXISTS "${_reedcc_program}")
  message(FATAL_ERROR "There is no reedcc at ${_reedcc_program}. Run scripts/build in its "
    "checkout, or give the path of one with -DREEDCC_PROGRAM=...")
endif()
get_filename_component(_reedcc_prefix "${_reedcc_program}/../.." ABSOLUTE)
set(_reedcc_aliases "${_reedcc_prefix}/libexec/reedcc")

# A bare name means reedcc here, whatever is on PATH. The cache must agree, or a second run with
# the same -D would count as a change of compiler, and CMake would forget this file.
if(CMAKE_CUDA_COMPILER MATCHES "^(clang\\+\\+|nvcc|reedcc)$")
  if(CMAKE_CUDA_COMPILER STREQUAL "reedcc")
    set(_reedcc_compiler "${_reedcc_prefix}/bin/reedcc")
  else()
    set(_reedcc_compiler "${_reedcc_aliases}/${CMAKE_CUDA_COMPILER}")
  endif()
  unset(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER "${_reedcc_compiler}" CACHE FILEPATH "CUDA compiler" FORCE)
endif()

if(CUDAToolkit_ROOT)
  set(ENV{CUDA_PATH} "${CUDAToolkit_ROOT}")
elseif(CUDA_TOOLKIT_ROOT_DIR)
  set(ENV{CUDA_PATH} "${CUDA_TOOLKIT_ROOT_DIR}")
elseif(DEFINED ENV{CUDAToolkit_ROOT})
  set(ENV{CUDA_PATH} "$ENV{CUDAToolkit_ROOT}")
endif()

# The project may also call nvcc by name, so its commands run as under `reedcc env`.
if(NOT REEDCC_TOOLKIT_VIEW)
  execute_process(COMMAND "${_reedcc_program}" env printenv CUDA_HOME
    OUTPUT_VARIABLE _reedcc_view OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(EXISTS "${_reedcc_view}/reedcc-env.cmake")
    set(REEDCC_TOOLKIT_VIEW "${_reedcc_view}" CACHE INTERNAL "The toolkit, with reedcc as its nvcc")
  endif()
endif()
if(REEDCC_TOOLKIT_VIEW)
  include("${REEDCC_TOOLKIT_VIEW}/reedcc-env.cmake")
endif()

# These last for the configuration only. With the compiler left unset, check_language(CUDA) can
# still find out that there is no toolkit.
set(ENV{CUDACXX} "${_reedcc_aliases}/clang++")
set(ENV{CUDA_NVCC_EXECUTABLE} "${_reedcc_aliases}/nvcc")

# FindCUDAToolkit and FindCUDA ask these programs where the toolkit is.
set(CUDAToolkit_NVCC_EXECUTABLE "${_reedcc_aliases}/nvcc" CACHE FILEPATH "The CUDA compiler")
set(CUDA_TOOLKIT_ROOT_DIR_NVCC "${_reedcc_aliases}/nvcc")

set(Reedcc_DIR "${_reedcc_prefix}/lib/cmake/Reedcc" CACHE PATH "The folder of reedcc's package")
if(NOT CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA "${_reedcc_prefix}/lib/cmake/Reedcc/ReedccRules.cmake")
endif()
