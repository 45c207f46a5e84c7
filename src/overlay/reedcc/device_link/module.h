// nvlink lists the modules that it linked as calls of DEFINE_REGISTER_FUNC. Each module's
// constructor calls the function that the macro defines for it.
#pragma once

struct FatbinWrapper {
  int magic;
  int version;
  const void* fatbin;
  const void** modules;
};

typedef void (*RegisterSymbols)(void** handle);

static void addModule(const struct FatbinWrapper* module, RegisterSymbols registerSymbols);

// Two shared libraries may each hold a copy of one module, and each must report to its own link.
#ifdef __ELF__
#define BOUND_LOCALLY __attribute__((visibility("protected")))
#else
#define BOUND_LOCALLY
#endif

// The "def" string tells a later nvlink that this module has been linked already.
#define DEFINE_REGISTER_FUNC(id)                                                                \
  extern const struct FatbinWrapper __fatbinwrap##id;                                           \
  __attribute__((used, aligned(1), section("__nv_module_id"))) static const char linked##id[] = \
      "def " #id;                                                                               \
  BOUND_LOCALLY void __cudaRegisterLinkedBinary##id(RegisterSymbols registerSymbols) {          \
    addModule(&__fatbinwrap##id, registerSymbols);                                              \
  }
