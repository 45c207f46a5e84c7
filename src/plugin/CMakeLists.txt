# LLVM is built so, and on Windows it changes off_t in its interfaces.
add_compile_definitions(_FILE_OFFSET_BITS=64)

if(WIN32)
  # The clang that loads a library supplies every symbol, but Windows must be told from which DLL.
  find_library(REEDCC_CLANG_LIBRARY clang-cpp HINTS "${llvm_libraries}" REQUIRED)
  find_library(REEDCC_LLVM_LIBRARY NAMES LLVM-22 LLVM HINTS "${llvm_libraries}" REQUIRED)
endif()

# Builds lib/reedcc/reedcc-NAME from a folder. The other arguments are headers to precompile.
function(reedcc_plugin_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(reedcc_${name} MODULE ${sources})
  set_target_properties(reedcc_${name} PROPERTIES PREFIX "" OUTPUT_NAME reedcc-${name}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/reedcc" VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(reedcc_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_include_directories(reedcc_${name} SYSTEM PRIVATE "${llvm_includes}")
  target_compile_definitions(reedcc_${name} PRIVATE NDEBUG)
  target_compile_options(reedcc_${name} PRIVATE -fno-rtti -fno-exceptions)
  target_precompile_headers(reedcc_${name} PRIVATE ${ARGN})
endfunction()

reedcc_plugin_library(plugin frontend
  <clang/AST/ASTConsumer.h> <clang/AST/Attr.h> <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/Mangle.h> <clang/AST/RecordLayout.h> <clang/Basic/TargetInfo.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendPluginRegistry.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Lookup.h> <clang/Sema/ParsedAttr.h> <clang/Sema/Sema.h>
  <clang/Sema/SemaCUDA.h> <clang/Sema/SemaConsumer.h> <llvm/Support/JSON.h>)
reedcc_plugin_library(passes passes
  <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ScalarEvolution.h> <llvm/Analysis/ValueTracking.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/InlineAsm.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h>
  <llvm/IR/IntrinsicsNVPTX.h> <llvm/IR/Module.h> <llvm/IR/PatternMatch.h>
  <llvm/Passes/PassBuilder.h> <llvm/Plugins/PassPlugin.h>)

add_dependencies(reedcc_plugin reedcc_passes)

# Local names need only differ within a folder.
set_target_properties(reedcc_passes PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources reedcc_passes SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()

if(WIN32)
  target_link_libraries(reedcc_plugin PRIVATE "${REEDCC_CLANG_LIBRARY}" "${REEDCC_LLVM_LIBRARY}")
  target_link_libraries(reedcc_passes PRIVATE "${REEDCC_LLVM_LIBRARY}")
else()
  # The two libraries share a namespace, and neither's names may stand in for the other's.
  target_link_options(reedcc_passes PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/passes/exports.map")
endif()
