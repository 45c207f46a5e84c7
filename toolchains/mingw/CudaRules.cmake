# MinGW's rules for CUDA, in place of those that CMake has just set up for nvcc with MSVC.

# CMake's own rules for other systems come into force where these are unset.
foreach(name COMPILE_OBJECT CREATE_STATIC_LIBRARY DEVICE_LINK_LIBRARY DEVICE_LINK_EXECUTABLE
    LINKER_SUPPORTS_PDB LINK_DEF_FILE_FLAG LIBRARY_PATH_FLAG SHARED_LIBRARY_COMPILE_DEFINITIONS
    COMPILE_OPTIONS_PIC COMPILE_OPTIONS_PIE)
  unset(CMAKE_CUDA_${name})
endforeach()
string(APPEND _CMAKE_CUDA_EXTRA_FLAGS " ${reedcc_quoted_choices}")
set(CMAKE_CUDA_FLAGS_INIT "")
set(CMAKE_CUDA_FLAGS_DEBUG_INIT "-g")
set(CMAKE_CUDA_FLAGS_RELEASE_INIT "-O3 -DNDEBUG")
set(CMAKE_CUDA_FLAGS_RELWITHDEBINFO_INIT "-O2 -g -DNDEBUG")
set(CMAKE_CUDA_FLAGS_MINSIZEREL_INIT "-O1 -DNDEBUG")

# File names and system libraries, for a project that enables neither C nor C++.
include(Platform/Windows-GNU)
set(CMAKE_CUDA_STANDARD_LIBRARIES_INIT "${CMAKE_CXX_STANDARD_LIBRARIES_INIT}")
set(CMAKE_CUDA_CREATE_WIN32_EXE -mwindows)
set(CMAKE_CUDA_RESPONSE_FILE_LINK_FLAG @)

set(reedcc_link "\"${CMAKE_CUDA_HOST_LINK_LAUNCHER}\" --target=${REEDCC_TARGET}")
if(CMAKE_SYSROOT)
  string(APPEND reedcc_link " \"--sysroot=${CMAKE_SYSROOT}\"")
endif()
string(APPEND reedcc_link " \"-L${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES}\" <LINK_FLAGS> "
  "<OBJECTS> -o <TARGET> ${CMAKE_GNULD_IMAGE_VERSION} <LINK_LIBRARIES>")
set(CMAKE_CUDA_LINK_EXECUTABLE "${reedcc_link} -Wl,--out-implib,<TARGET_IMPLIB>")
set(CMAKE_CUDA_CREATE_SHARED_LIBRARY "${CMAKE_CUDA_LINK_EXECUTABLE} -shared")
set(CMAKE_CUDA_CREATE_SHARED_MODULE "${reedcc_link} -shared")
include("${CMAKE_CURRENT_LIST_DIR}/PlaceDlls.cmake")
