# Included into LLVM's own build by scripts/build-windows-llvm. It gives each larger library a
# precompiled header, without a change to LLVM's sources.

set(reedcc_support_headers <algorithm> <functional> <map> <memory> <optional> <string> <vector>
  <llvm/ADT/APInt.h> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/Error.h> <llvm/Support/raw_ostream.h>)
set(reedcc_ir_headers ${reedcc_support_headers} <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h> <llvm/IR/PassManager.h> <llvm/Support/CommandLine.h>)
set(reedcc_machine_headers ${reedcc_ir_headers} <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>)
set(reedcc_ast_headers ${reedcc_support_headers} <clang/AST/ASTContext.h>
  <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>)

# `folder` is relative to the top of the source tree.
function(reedcc_headers_for folder result)
  set(headers "")
  if(folder MATCHES "^llvm/lib/(CodeGen|Target/(X86|NVPTX)$)")
    set(headers ${reedcc_machine_headers})
  elseif(folder MATCHES "^llvm/lib/(IR$|Analysis|Transforms)")
    set(headers ${reedcc_ir_headers})
  elseif(folder MATCHES "^clang/lib/CodeGen$")
    set(headers ${reedcc_ir_headers} "${CMAKE_SOURCE_DIR}/../${folder}/CodeGenFunction.h")
  elseif(folder MATCHES "^clang/lib/(Sema|Parse)$")
    set(headers ${reedcc_ast_headers} <clang/Sema/Sema.h>)
  elseif(folder MATCHES "^clang/lib/StaticAnalyzer/(Checkers|Core)$")
    set(headers ${reedcc_ast_headers} <clang/StaticAnalyzer/Core/PathSensitive/CheckerContext.h>)
  elseif(folder MATCHES "^clang/lib/(AST|Analysis|Frontend|Index|Serialization|Tooling)|clangd")
    set(headers ${reedcc_ast_headers})
  elseif(NOT folder MATCHES "^llvm/(lib/(Support|Demangle)|utils)")
    set(headers ${reedcc_support_headers})
  endif()
  list(TRANSFORM headers REPLACE ">$" "$<ANGLE-R>")
  list(TRANSFORM headers REPLACE "^(.+)$" "$<$<COMPILE_LANGUAGE:CXX>:\\1>")
  set(${result} "${headers}" PARENT_SCOPE)
endfunction()

function(reedcc_precompile directory exceptions)
  file(RELATIVE_PATH folder "${CMAKE_SOURCE_DIR}/.." "${directory}")
  reedcc_headers_for("${folder}" headers)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    if(headers AND count GREATER 5 AND type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      target_precompile_headers(${target} PRIVATE ${headers})
      if(exceptions)
        set_source_files_properties(${exceptions} TARGET_DIRECTORY ${target}
          PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    reedcc_precompile("${child}" "${exceptions}")
  endforeach()
endfunction()

set(reedcc_exception_list "${CMAKE_CURRENT_LIST_DIR}/not-precompiled.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${reedcc_exception_list}")
file(STRINGS "${reedcc_exception_list}" reedcc_exceptions)
cmake_language(DEFER CALL reedcc_precompile "${CMAKE_SOURCE_DIR}" "${reedcc_exceptions}")
