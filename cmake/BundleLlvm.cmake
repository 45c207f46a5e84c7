# Run by CPack on the staged tree. A .deb depends on Debian's LLVM, and an archive brings its own.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/../scripts/bundle-llvm"
    "${CPACK_REEDCC_LLVM_CONFIG}" "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
endif()
