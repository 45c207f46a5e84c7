// The findings of `reedcc compare`, for people and for programs.
#pragma once

#include "compare/Comparison.h"
#include "compare/Resources.h"

namespace reedcc::compare {

std::string asText(const Comparison& comparison);
std::string asText(const std::vector<KernelResources>& kernels);

std::string asJson(const Comparison& comparison);
std::string asJson(const std::vector<KernelResources>& kernels);
std::string asJson(const Error& error);

// As in "managed". Variables are "variable".
std::string_view nameOf(record::Memory memory);

}  // namespace reedcc::compare
