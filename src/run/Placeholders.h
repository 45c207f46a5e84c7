// The host pass runs beside the device passes, so it leaves room for what they make.
#pragma once

#include <string>

namespace reedcc {

// The texts of overlay/reedcc/fatbin_placeholder.txt and device_link/bitcode_section.h.
inline constexpr std::string_view fatbinPlaceholder = "reedcc: the device code goes here";
inline constexpr std::string_view bitcodePlaceholder = "reedcc: the bitcode goes here";

// The ELF or COFF object, with `contents` in the section that holds just the placeholder. An object
// without one is returned as it is. Throws Error.
std::string fillPlaceholder(std::string object, std::string_view placeholder,
                            const std::string& contents);

}  // namespace reedcc
