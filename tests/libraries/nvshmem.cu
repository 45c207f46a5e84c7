// NVSHMEM's header, which declares its device functions in one way and defines them in another.
#include <nvshmem.h>
#include <nvshmemx.h>

__global__ void greet(int* slot) {
  nvshmem_int_p(slot, nvshmem_my_pe(), (nvshmem_my_pe() + 1) % nvshmem_n_pes());
}
