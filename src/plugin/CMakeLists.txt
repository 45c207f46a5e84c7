# LLVM is built so, and on Windows it changes off_t in its interfaces.
add_compile_definitions(_FILE_OFFSET_BITS=64)

# Two libraries, because each half has its own large set of headers to precompile.
function(reedcc_plugin_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(reedcc_plugin_${name} OBJECT ${sources})
  set_target_properties(reedcc_plugin_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(reedcc_plugin_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_include_directories(reedcc_plugin_${name} SYSTEM PRIVATE "${llvm_includes}")
  target_compile_definitions(reedcc_plugin_${name} PRIVATE NDEBUG)
  target_compile_options(reedcc_plugin_${name} PRIVATE -fno-rtti -fno-exceptions)
  target_precompile_headers(reedcc_plugin_${name} PRIVATE ${ARGN})
endfunction()

reedcc_plugin_part(frontend
  <clang/AST/ASTConsumer.h> <clang/AST/Attr.h> <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/Mangle.h> <clang/AST/RecordLayout.h> <clang/Basic/TargetInfo.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendPluginRegistry.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Lookup.h> <clang/Sema/ParsedAttr.h> <clang/Sema/Sema.h>
  <clang/Sema/SemaCUDA.h> <clang/Sema/SemaConsumer.h> <llvm/Support/JSON.h>)
reedcc_plugin_part(passes
  <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ScalarEvolution.h> <llvm/Analysis/ValueTracking.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/InlineAsm.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h>
  <llvm/IR/IntrinsicsNVPTX.h> <llvm/IR/Module.h> <llvm/IR/PatternMatch.h>
  <llvm/Passes/PassBuilder.h> <llvm/Plugins/PassPlugin.h>)

# The clang that loads it supplies every symbol, but Windows must be told from which DLL.
add_library(reedcc_plugin MODULE)
target_link_libraries(reedcc_plugin PRIVATE reedcc_plugin_frontend reedcc_plugin_passes)
set_target_properties(reedcc_plugin PROPERTIES PREFIX "" OUTPUT_NAME reedcc-plugin
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/reedcc")
if(WIN32)
  find_library(REEDCC_CLANG_LIBRARY clang-cpp HINTS "${llvm_libraries}" REQUIRED)
  find_library(REEDCC_LLVM_LIBRARY NAMES LLVM-22 LLVM HINTS "${llvm_libraries}" REQUIRED)
  target_link_libraries(reedcc_plugin PRIVATE "${REEDCC_CLANG_LIBRARY}" "${REEDCC_LLVM_LIBRARY}")
endif()
