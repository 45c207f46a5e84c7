// Hopper's FP8 GEMM adds its partial sums into a second set of accumulators, while wgmma runs.
#include <cutlass/gemm/device/gemm_universal_adapter.h>
#include <cute/tensor.hpp>
#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/kernel/gemm_universal.hpp>

namespace gemm = cutlass::gemm;
namespace epilogue = cutlass::epilogue;
using cutlass::arch::OpClassTensorOp, cutlass::arch::Sm90;
using cutlass::layout::ColumnMajor, cutlass::layout::RowMajor;
using Input = cutlass::float_e4m3_t;
using Output = cutlass::bfloat16_t;
using Tile = cute::Shape<cute::_128, cute::_128, cute::_128>;
using Cluster = cute::Shape<cute::_1, cute::_2, cute::_1>;

using Epilogue =
    epilogue::collective::CollectiveBuilder<Sm90, OpClassTensorOp, Tile, Cluster,
                                            epilogue::collective::EpilogueTileAuto, float, float,
                                            Output, ColumnMajor, 8, Output, ColumnMajor, 8,
                                            epilogue::TmaWarpSpecializedCooperative>::CollectiveOp;
using Mainloop = gemm::collective::CollectiveBuilder<
    Sm90, OpClassTensorOp, Input, RowMajor, 16, Input, ColumnMajor, 16, float, Tile, Cluster,
    gemm::collective::StageCountAutoCarveout<int(sizeof(Epilogue::SharedStorage))>,
    gemm::KernelTmaWarpSpecializedCooperative>::CollectiveOp;
using Kernel = gemm::kernel::GemmUniversal<cute::Shape<int, int, int>, Mainloop, Epilogue>;

const void* kernel() { return reinterpret_cast<const void*>(cutlass::device_kernel<Kernel>); }
