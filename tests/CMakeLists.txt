find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_library(catch_main STATIC unit/main.cpp)
target_link_libraries(catch_main PUBLIC reedcc_header_libraries)
target_compile_options(catch_main PUBLIC -O0)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*Test.cpp)
if(WIN32)
  list(APPEND unit_sources unit/windows/WindowsTest.cpp)
  add_executable(child unit/windows/child.cpp)
  target_link_libraries(child PRIVATE reedcc_core)
endif()
if(unit_sources)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE reedcc_core catch_main)
  target_precompile_headers(unit_tests PRIVATE <catch2/catch.hpp> <filesystem> <map> <random> <set>)
  add_test(NAME unit COMMAND unit_tests)
  set_tests_properties(unit PROPERTIES LABELS unit)
endif()

# The suite drives compilers that run on Linux, also when they build for Windows.
if(NOT WIN32)
  add_subdirectory(abi)
endif()

# Each Python file is one test, labelled with its folder. conftest.py gives the skip code.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py$" ".\\1" name "${script}")
  cmake_path(GET script PARENT_PATH label)
  add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest "tests/${script}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77
    ENVIRONMENT "REEDCC_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()
