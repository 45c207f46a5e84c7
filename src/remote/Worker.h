#pragma once

#include "remote/Parcel.h"

namespace reedcc {

// Runs a client's job with this machine's tools, on nothing but the files of the order.
WorkResult carryOut(const WorkOrder& order);

}  // namespace reedcc
