# The library that the CUDA driver loads into a program for `reedcc compare`. It declares what it
# uses of the driver and of CUPTI itself, so it builds without a toolkit.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reedcc_recorder MODULE ${sources} ../compare/KernelNames.cpp
  ../support/CubinResources.cpp ../support/Elf.cpp ../support/Text.cpp)
set_target_properties(reedcc_recorder PROPERTIES PREFIX "" OUTPUT_NAME reedcc-recorder
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/reedcc")
target_include_directories(reedcc_recorder PRIVATE ..)
# The program may have another C++ library, and must not see this one's.
target_link_libraries(reedcc_recorder PRIVATE reedcc_header_libraries ${CMAKE_DL_LIBS}
  Threads::Threads -static-libstdc++)
target_link_options(reedcc_recorder PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
add_dependencies(reedcc reedcc_recorder)
