// The projects that `reedcc new` writes. Their files lie in share/reedcc/templates.
#pragma once

#include "export/ExportedFiles.h"
#include "export/Project.h"

namespace reedcc {

// Python builds it, so it has no CMakeLists.txt and no exports.
inline constexpr char pythonTemplate[] = "torch";
FileTexts pythonTemplateFiles(const std::string& moduleName);

Words templateNames();
// The sources and the CMakeLists.txt, which are the user's from the start.
FileTexts templateFiles(const std::string& name, const std::string& projectName);
// The same build as the CMakeLists.txt has, for the exports.
std::vector<Output> templateOutputs(const std::string& name);

}  // namespace reedcc
