# `reedcc env` and toolchains/linux.cmake have CMake read this file through a link in the toolkit's
# view. The tree then runs its commands under `reedcc env`, since they may call nvcc by name.
get_property(_reedcc_done GLOBAL PROPERTY REEDCC_VIEW SET)
get_property(_reedcc_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(_reedcc_done OR _reedcc_trial OR CMAKE_VERSION VERSION_LESS 3.19)
  return()
endif()
if(CMAKE_CURRENT_LIST_DIR MATCHES "[\"$`\\\\;<>]")
  message(FATAL_ERROR "A build's commands cannot name ${CMAKE_CURRENT_LIST_DIR}. "
    "Set REEDCC_DATA_DIR to a folder with a plainer name.")
endif()
set_property(GLOBAL PROPERTY REEDCC_VIEW "${CMAKE_CURRENT_LIST_DIR}")

# For the times when the build runs CMake again.
set(ENV{PATH} "${CMAKE_CURRENT_LIST_DIR}/bin:$ENV{PATH}")
set(ENV{CUDA_HOME} "${CMAKE_CURRENT_LIST_DIR}")
set(ENV{CUDA_PATH} "${CMAKE_CURRENT_LIST_DIR}")
set(ENV{CUDACXX} "${CMAKE_CURRENT_LIST_DIR}/bin/nvcc")

# The arguments are a scope of set_property. A directory's launcher hides the global one, and a
# target's hides both, so each that the project has set needs the prefix.
function(_reedcc_prefix_launchers)
  get_property(view GLOBAL PROPERTY REEDCC_VIEW)
  foreach(rule COMPILE CUSTOM LINK)
    # A custom command may be the shell's own, and the Makefile generators link without a shell.
    if(rule STREQUAL LINK)
      set(prefix "\"${view}/bin/reedcc\" env --")
    else()
      set(prefix "eval \"`\"${view}/bin/reedcc\" env`\" &&")
    endif()
    # A scope that has none of its own answers with the one that it inherits.
    get_property(own ${ARGV} PROPERTY RULE_LAUNCH_${rule})
    string(FIND "${own}" "${prefix}" position)
    if(position EQUAL -1)
      set_property(${ARGV} PROPERTY RULE_LAUNCH_${rule} "${prefix} ${own}")
    endif()
  endforeach()
endfunction()

function(_reedcc_prefix_directory directory)
  _reedcc_prefix_launchers(DIRECTORY "${directory}")
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    _reedcc_prefix_launchers(TARGET ${target})
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _reedcc_prefix_directory("${child}")
  endforeach()
endfunction()

function(_reedcc_keep_environment)
  _reedcc_prefix_launchers(GLOBAL)
  _reedcc_prefix_directory("${CMAKE_SOURCE_DIR}")
endfunction()

# Twice, so that it follows what the project itself defers.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL cmake_language DEFER CALL _reedcc_keep_environment)
