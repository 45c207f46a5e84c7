// Stands in for the host half of NVIDIA's cudadevrt, which needs MSVC's runtime. The device half
// is NVIDIA's own. The driver defines MODULE, and puts device_runtime.fatbin on the embed path.

#define JOIN(left, right) left##right
#define NAMED(prefix, module) JOIN(prefix, module)
#define QUOTE(name) #name
#define QUOTED(name) QUOTE(name)

__attribute__((aligned(8), section("__nv_relfatbin"))) static const char fatbin[] = {
#embed "device_runtime.fatbin"
};

__attribute__((used, section("__nv_module_id"))) static const char name[] = QUOTED(MODULE);

__attribute__((section(".nvFatBinSegment"))) const struct {
  int magic;
  int version;
  const void* fatbin;
  const void* unused;
} NAMED(__fatbinwrap, MODULE) = {.magic = 0x466243b1, .version = 1, .fatbin = fatbin};

void NAMED(__cudaRegisterLinkedBinary, MODULE)(void (*registerSymbols)(void** handle));

// The host never names a kernel or variable of this module.
static void registerNothing(void**) {}

__attribute__((constructor)) static void reportModule(void) {
  NAMED(__cudaRegisterLinkedBinary, MODULE)(registerNothing);
}
