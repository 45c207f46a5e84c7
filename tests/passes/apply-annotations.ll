; RUN: %opt -passes=reedcc-apply-annotations -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

%entry = type { ptr, ptr, ptr, i32, ptr }
@variable = addrspace(1) global i32 0
@managed = private constant [15 x i8] c"reedcc.managed\00"
@maxnreg = private constant [15 x i8] c"reedcc.maxnreg\00"
@cluster = private constant [20 x i8] c"reedcc.cluster_dims\00"
@block = private constant [18 x i8] c"reedcc.block_size\00"
@own = private constant [8 x i8] c"maxnreg\00"
@thirty_two = private constant { i32 } { i32 32 }
@two_by_four = private constant { i32, i32 } { i32 2, i32 4 }

; Negative: the program's own annotation stays in the list, and has no effect.
; CHECK: @llvm.global.annotations = appending global [1 x %entry] [%entry { ptr @unmarked, ptr @own,
@llvm.global.annotations = appending global [6 x %entry] [
  %entry { ptr addrspacecast (ptr addrspace(1) @variable to ptr), ptr @managed, ptr null, i32 0, ptr null },
  %entry { ptr @limited, ptr @maxnreg, ptr null, i32 0, ptr @thirty_two },
  %entry { ptr @clustered, ptr @cluster, ptr null, i32 0, ptr @two_by_four },
  %entry { ptr @any_cluster, ptr @cluster, ptr null, i32 0, ptr null },
  %entry { ptr @sized, ptr @block, ptr null, i32 0, ptr @thirty_two },
  %entry { ptr @unmarked, ptr @own, ptr null, i32 0, ptr @thirty_two }]
; CHECK: declare ptx_kernel void @unmarked(){{$}}
declare ptx_kernel void @unmarked()

; Positive: each of the overlay's annotations becomes what the back end reads.
; CHECK: @limited() #0
; CHECK: @clustered() #1
; CHECK: @any_cluster() #2
; CHECK: @sized() #3
; CHECK: #0 = { "nvvm.maxnreg"="32" }
; CHECK: #1 = { "nvvm.cluster_dim"="2,4,1" }
; CHECK: #2 = { "nvvm.cluster_dim"="0,0,0" }
; CHECK: #3 = { "nvvm.blocksareclusters" "nvvm.cluster_dim"="1,1,1" "nvvm.reqntid"="32,1,1" }
; CHECK: !{ptr addrspace(1) @variable, !"managed", i32 1}
declare ptx_kernel void @limited()
declare ptx_kernel void @clustered()
declare ptx_kernel void @any_cluster()
declare ptx_kernel void @sized()
