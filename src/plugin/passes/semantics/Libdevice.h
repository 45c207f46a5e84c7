#pragma once

namespace reedcc {

// Whether --use_fast_math has expf and its kin stand for __expf and its kin.
bool usesFastIntrinsics();

}  // namespace reedcc
