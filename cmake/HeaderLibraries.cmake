# The driver's dependencies are all headers. Each is linked into one folder of the build tree,
# because /usr/include itself must never be on the include path of a MinGW cross build.
set(headers "${PROJECT_BINARY_DIR}/third-party")
file(MAKE_DIRECTORY "${headers}")

function(reedcc_use_header header package)
  string(REGEX REPLACE "/.*" "" top "${header}")
  find_path(REEDCC_INCLUDE_${top} "${header}" PATHS /usr/include ${ARGN} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT REEDCC_INCLUDE_${top})
    message(FATAL_ERROR "${header} is missing. Install ${package}, or run scripts/build.")
  endif()
  reedcc_link_into("${headers}" "${REEDCC_INCLUDE_${top}}/${top}")
endfunction()

reedcc_use_header(CLI/CLI.hpp libcli11-dev)
reedcc_use_header(nlohmann/json.hpp nlohmann-json3-dev)
reedcc_use_header(xxhash.h libxxhash-dev)
if(WIN32)
  reedcc_use_header(ghc/fs_fwd.hpp "conda-forge's cpp-filesystem"
    "${PROJECT_SOURCE_DIR}/.deps/cpp-filesystem/include")
endif()
if(REEDCC_BUILD_TESTS)
  reedcc_use_header(catch2/catch.hpp catch2)
endif()

add_library(reedcc_header_libraries INTERFACE)
target_include_directories(reedcc_header_libraries SYSTEM INTERFACE "${headers}")
