// From PTX to cubins and fatbins.
#pragma once

#include <functional>

#include "plan/Draft.h"

namespace reedcc {

struct Image {
  bool isPtx;
  std::string architecture;
  std::string file;
};

// Those that shape the code, whether or not it is relocatable.
Words ptxasCodeFlags(const Draft& draft);
// Calls `addClang` with the file that clang is to write, and gives that PTX the labels that clang
// cannot.
void planLabelledPtx(Draft& draft, const std::string& virtualName, const std::string& base,
                     const std::string& ptx,
                     const std::function<void(const std::string&)>& addClang);
void planPtxas(Draft& draft, const Unit& unit, const std::string& ptx,
               const std::string& architecture, const std::string& cubin);
// `linked` marks the output of a device link.
void planFatbinary(Draft& draft, const std::vector<Image>& images, const std::string& fatbin,
                   bool linked);

}  // namespace reedcc
