# reedcc_embed_ptx(<target> <source> [NAME <symbol>] [FORMAT PTX|FATBIN]
#                  [ARCHITECTURES <architecture>...] [OPTIONS <flag>...])
#
# Compiles the device code of <source>, and adds it to <target> as the array <symbol>.

function(_reedcc_architecture_flags result format architectures)
  set(flags)
  list(REMOVE_ITEM architectures OFF)
  list(SORT architectures COMPARE NATURAL)
  foreach(architecture IN LISTS architectures)
    if(architecture MATCHES "^(all|all-major|native)$")
      # The default PTX runs on every GPU.
      if(format STREQUAL "FATBIN")
        list(APPEND flags "-arch=${architecture}")
      endif()
    elseif(NOT architecture MATCHES "^([0-9]+[af]?)(-real|-virtual)?$")
      message(FATAL_ERROR "reedcc_embed_ptx: '${architecture}' is no architecture. "
        "Write it as in CUDA_ARCHITECTURES: 90, 90-real, 90-virtual, all, all-major or native.")
    elseif(format STREQUAL "PTX")
      # The oldest comes first, and its PTX serves the later ones.
      set(flags "-arch=compute_${CMAKE_MATCH_1}")
      break()
    else()
      set(from "-gencode=arch=compute_${CMAKE_MATCH_1}")
      if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
        list(APPEND flags "${from},code=sm_${CMAKE_MATCH_1}")
      endif()
      if(NOT CMAKE_MATCH_2 STREQUAL "-real")
        list(APPEND flags "${from},code=compute_${CMAKE_MATCH_1}")
      endif()
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The toolkit and the system that the rest of the project is built for.
function(_reedcc_system_flags result)
  set(flags)
  if(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT)
    list(APPEND flags "--cuda-path=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
  elseif(CUDAToolkit_TARGET_DIR)
    list(APPEND flags "--cuda-path=${CUDAToolkit_TARGET_DIR}")
  elseif(CUDAToolkit_ROOT)
    list(APPEND flags "--cuda-path=${CUDAToolkit_ROOT}")
  endif()
  if(CMAKE_CXX_COMPILER_TARGET)
    list(APPEND flags "--target=${CMAKE_CXX_COMPILER_TARGET}")
  endif()
  if(CMAKE_CUDA_STANDARD)
    list(APPEND flags "-std=c++${CMAKE_CUDA_STANDARD}")
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(reedcc_embed_ptx target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;FORMAT" "ARCHITECTURES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "reedcc_embed_ptx: unexpected '${arg_UNPARSED_ARGUMENTS}'. "
      "It takes a target and one source, then NAME, FORMAT, ARCHITECTURES and OPTIONS.")
  endif()
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "reedcc_embed_ptx: there is no target '${target}'. Add it first.")
  endif()
  string(TOUPPER "${arg_FORMAT}" format)
  if(format STREQUAL "")
    set(format PTX)
  elseif(format MATCHES "^OPTIX")
    message(FATAL_ERROR "reedcc_embed_ptx: OptiX IR is NVIDIA's closed format. "
      "OptiX also takes PTX, so use FORMAT PTX.")
  elseif(NOT format MATCHES "^(PTX|FATBIN)$")
    message(FATAL_ERROR "reedcc_embed_ptx: FORMAT is PTX or FATBIN, not '${arg_FORMAT}'.")
  endif()
  string(TOLOWER "${format}" kind)

  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  if(NOT arg_NAME)
    cmake_path(GET source STEM stem)
    string(MAKE_C_IDENTIFIER "${stem}_${kind}" arg_NAME)
  endif()
  if(NOT arg_ARCHITECTURES)
    get_property(arg_ARCHITECTURES TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
  endif()
  if(NOT arg_ARCHITECTURES)
    set(arg_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  endif()
  _reedcc_architecture_flags(architectures ${format} "${arg_ARCHITECTURES}")
  _reedcc_system_flags(system)

  if(CMAKE_CXX_COMPILER_LOADED)
    set(ending cpp)
  elseif(CMAKE_C_COMPILER_LOADED)
    set(ending c)
  else()
    set(ending cu)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/reedcc_embedded/${target}")
  get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(several_configurations)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(base "${folder}/${arg_NAME}")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  # OptiX's callable programs are device functions that no kernel calls.
  add_custom_command(OUTPUT "${base}.${ending}" "${base}.h" "${base}.${kind}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND Reedcc::reedcc -${kind} --keep-device-functions ${system} ${architectures}
      "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
      "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
      ${arg_OPTIONS} -x cu "${source}" -o "${base}.${kind}"
      -MD -MF "${base}.d" -MT "${base}.${ending}"
    COMMAND Reedcc::reedcc embed "${base}.${kind}" --name "${arg_NAME}"
      -o "${base}.${ending}" --header "${base}.h"
    DEPENDS "${source}" Reedcc::reedcc
    DEPFILE "${base}.d"
    COMMENT "Embedding ${arg_NAME}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources("${target}" PRIVATE "${base}.${ending}" "${base}.h")
  target_include_directories("${target}" PRIVATE "${folder}")

  # A rule belongs to the folder that it is written in, and a target elsewhere does not see it.
  get_property(home TARGET "${target}" PROPERTY BINARY_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
    add_custom_target("${target}_${arg_NAME}" DEPENDS "${base}.${ending}")
    add_dependencies("${target}" "${target}_${arg_NAME}")
    set_source_files_properties("${base}.${ending}" "${base}.h" TARGET_DIRECTORY "${target}"
      PROPERTIES GENERATED ON)
  endif()
endfunction()
