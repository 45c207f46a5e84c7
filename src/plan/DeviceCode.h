// From PTX to cubins and fatbins.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

struct Image {
  bool isPtx;
  std::string architecture;
  std::string file;
};

void planPtxas(Draft& draft, const Unit& unit, const std::string& ptx,
               const std::string& architecture, const std::string& cubin);
// `linked` marks the output of a device link.
void planFatbinary(Draft& draft, const std::vector<Image>& images, const std::string& fatbin,
                   bool linked);

}  // namespace reedcc
