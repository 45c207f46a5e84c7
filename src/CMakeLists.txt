file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^(plugin|overlay|recorder)/|^cli/main\\.cpp$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "^os/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "^os/windows/")
endif()

set(REEDCC_WINDOWS_LLVM "" CACHE PATH "In a cross build, the Windows LLVM that loads the plugin")
if(REEDCC_BUILD_PLUGIN AND REEDCC_WINDOWS_LLVM)
  set(llvm_includes "${REEDCC_WINDOWS_LLVM}/include")
  set(llvm_libraries "${REEDCC_WINDOWS_LLVM}/lib")
elseif(REEDCC_BUILD_PLUGIN)
  # The driver prefers the clang that the plugin is built for.
  find_program(REEDCC_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
  execute_process(COMMAND "${REEDCC_LLVM_CONFIG}" --bindir --includedir --libdir
    OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "\r?\n" ";" folders "${folders}")
  string(REPLACE "\\" "/" folders "${folders}")
  list(POP_FRONT folders llvm_programs llvm_includes llvm_libraries)
endif()

find_package(Threads REQUIRED)
add_library(reedcc_core STATIC ${sources})
# Local names need only differ within a folder.
set_target_properties(reedcc_core PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[a-z]+" folder "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(reedcc_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(reedcc_core PUBLIC reedcc_header_libraries Threads::Threads)
target_compile_definitions(reedcc_core PUBLIC REEDCC_VERSION="${PROJECT_VERSION}")
set_property(SOURCE discover/FindCompilers.cpp PROPERTY
  COMPILE_DEFINITIONS REEDCC_LLVM_BIN="${llvm_programs}")
target_precompile_headers(reedcc_core PRIVATE support/Path.h <algorithm> <fstream> <functional>
  <iostream> <map> <mutex> <optional> <set> <sstream> <string> <thread> <vector>
  <nlohmann/json.hpp>)
if(WIN32)
  # One self-contained program.
  target_link_options(reedcc_core PUBLIC -static)
  set_source_files_properties(os/windows/FileSystemLibrary.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endif()

add_executable(reedcc cli/main.cpp)
# Loading libstdc++ would cost more than the rest of the driver's start.
target_link_libraries(reedcc PRIVATE reedcc_core -static-libstdc++ -static-libgcc)

if(NOT WIN32)
  # ccache follows links, and reads nvcc's options (-dc, --options-file) only for a program with
  # that word in its name.
  set_target_properties(reedcc PROPERTIES OUTPUT_NAME reedcc-for-nvcc)
  file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  file(CREATE_LINK reedcc-for-nvcc "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/reedcc" SYMBOLIC)

  # The driver's other names lie apart, so that they reach PATH only on request.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/reedcc")
  foreach(name clang++ nvcc)
    file(CREATE_LINK ../../bin/reedcc "${PROJECT_BINARY_DIR}/libexec/reedcc/${name}" SYMBOLIC)
  endforeach()

  add_subdirectory(recorder)
endif()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/reedcc")
reedcc_link_into("${PROJECT_BINARY_DIR}/share/reedcc" "${CMAKE_CURRENT_SOURCE_DIR}/overlay")
reedcc_link_into("${PROJECT_BINARY_DIR}/share/reedcc" "${PROJECT_SOURCE_DIR}/templates")

if(REEDCC_BUILD_PLUGIN)
  add_subdirectory(plugin)
endif()
