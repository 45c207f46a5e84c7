// From one input to the output of each phase before the link.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

void planPreprocessing(Draft& draft, Unit& unit, const std::string& output);
// Runs every pass for its messages and dependencies alone.
void planScan(Draft& draft, Unit& unit);
void planPtx(Draft& draft, Unit& unit, const std::string& output);
void planCubin(Draft& draft, Unit& unit, const std::string& architecture,
               const std::string& output);
void planFatbin(Draft& draft, Unit& unit, const std::string& output);
void planObject(Draft& draft, Unit& unit, const std::string& output);

}  // namespace reedcc
