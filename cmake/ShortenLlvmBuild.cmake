# Included into LLVM's own build by scripts/build-windows-llvm. It shortens that build without a
# change to LLVM's sources: each larger library gets a precompiled header, and the DLLs leave out
# the libraries that clang, lld and clangd never call. It also gives each DLL its own address.

set(reedcc_unused_llvm "^LLVM(Orc.*|JITLink|RuntimeDyld|ExecutionEngine|MCJIT|Interpreter|MCA|\
X86TargetMCA|ObjCopy|ObjectYAML|XRay|Fuzz.*|DWARFLinker.*|DWARFCFIChecker|DWP|DebugInfoLogicalView|\
CAS|FileCheck|InterfaceStub|LineEditor|MIRParser|X86Disassembler|SupportLSP)$")
set(reedcc_unused_clang "clang(StaticAnalyzer|Interpreter|CrossTU|Handle|Transformer|\
DynamicASTMatchers|AnalysisFlowSensitive|AnalysisScalable|ToolingASTDiff|DirectoryWatcher|\
IndexSerialization)")
# Thin layers over the DLLs, and what compiling CUDA for Windows hardly runs.
set(reedcc_unoptimised "clang(Daemon|d|Tidy|IncludeCleaner|Format|Tooling|ExtractAPI|InstallAPI|\
ASTMatchers|DependencyScanning|APINotes|Rewrite|Edit|AnalysisLifetime)|^lld(ELF|MachO|Wasm)$|\
^LLVM(DebugInfo.*|Symbolize|GlobalISel|SandboxIR|Instrumentation|Coroutines|ObjCARCOpts|Coverage|\
ProfileData|TextAPI.*|Frontend.*|Remarks|LTO|CGData|AsmParser)$")

function(reedcc_drop target property pattern)
  get_target_property(values ${target} ${property})
  list(FILTER values EXCLUDE REGEX "${pattern}")
  set_target_properties(${target} PROPERTIES ${property} "${values}")
endfunction()

# The headers that a twelfth of the sources name, and at least three.
function(reedcc_common_headers directory sources result)
  list(LENGTH sources count)
  math(EXPR needed "${count} / 12")
  if(needed LESS 3)
    set(needed 3)
  endif()
  set(headers "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${directory}")
    if(NOT EXISTS "${source}")
      continue()
    endif()
    file(STRINGS "${source}" lines REGEX "^#include (\"[A-Za-z0-9/]+\\.h\"|<[a-z_]+>)$")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "^#include .(.*).$" "\\1" name "${line}")
      math(EXPR uses_${name} "0${uses_${name}} + 1")
      if(NOT uses_${name} EQUAL needed OR name MATCHES "Windows|Config/")
        continue()
      elseif(EXISTS "${directory}/${name}")
        list(APPEND headers "${directory}/${name}")
      elseif(name MATCHES "^(llvm|clang|lld)/|^[a-z_]+$")
        list(APPEND headers "<${name}$<ANGLE-R>")
      endif()
    endforeach()
  endforeach()
  list(TRANSFORM headers REPLACE "^(.+)$" "$<$<COMPILE_LANGUAGE:CXX>:\\1>")
  set(${result} "${headers}" PARENT_SCOPE)
endfunction()

function(reedcc_precompile directory exceptions)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      continue()
    endif()
    if(target MATCHES "${reedcc_unoptimised}")
      target_compile_options(${target} PRIVATE -O0)
    endif()
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    reedcc_common_headers("${directory}" "${sources}" headers)
    if(headers AND NOT target IN_LIST exceptions)
      target_precompile_headers(${target} PRIVATE ${headers})
      set_source_files_properties(none ${exceptions} TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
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
cmake_language(DEFER CALL reedcc_drop LLVM LINK_LIBRARIES "${reedcc_unused_llvm}")
cmake_language(DEFER CALL reedcc_drop clang-cpp SOURCES "${reedcc_unused_clang}")
cmake_language(DEFER CALL reedcc_precompile "${CMAKE_SOURCE_DIR}" "${reedcc_exceptions}")
# lld gives every DLL the same address, so that all but one would be relocated as clang starts.
cmake_language(DEFER CALL target_link_options clang-cpp PRIVATE -Wl,--image-base=0x190000000)
cmake_language(DEFER CALL target_link_options LLVM PRIVATE -Wl,--image-base=0x1a0000000)
