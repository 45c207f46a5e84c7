// Hands the result of a device link to the CUDA runtime, once every module in it has reported.
// The driver includes module.h and nvlink's list of modules before this file.

void** __cudaRegisterFatBinary(const struct FatbinWrapper* wrapper);
void __cudaRegisterFatBinaryEnd(void** handle);
void __cudaUnregisterFatBinary(void** handle);
int atexit(void (*function)(void));

#if NUM_PRELINKED_OBJECTS > 0

__attribute__((aligned(8), section(".nv_fatbin"))) static const char linkedFatbin[] = {
#embed "../fatbin_placeholder.txt"
};

// The runtime links these again if the GPU is one that nvlink made no code for.
static const void* moduleFatbins[NUM_PRELINKED_OBJECTS + 1];
static RegisterSymbols registrars[NUM_PRELINKED_OBJECTS];
static void** handle;

__attribute__((aligned(8),
               section(".nvFatBinSegment"))) static const struct FatbinWrapper wrapper = {
    .magic = 0x466243b1, .version = 2, .fatbin = linkedFatbin, .modules = moduleFatbins};

static void unregisterModules(void) { __cudaUnregisterFatBinary(handle); }

static void addModule(const struct FatbinWrapper* module, RegisterSymbols registerSymbols) {
  static int count;
  moduleFatbins[count] = module->fatbin;
  registrars[count] = registerSymbols;
  if (++count < NUM_PRELINKED_OBJECTS) return;
  handle = __cudaRegisterFatBinary(&wrapper);
  atexit(unregisterModules);
  for (int index = 0; index < count; ++index) registrars[index](handle);
  __cudaRegisterFatBinaryEnd(handle);
}

#endif
