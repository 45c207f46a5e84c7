// A libcuda.so.1 that answers doctor's questions as the variables MOCK_* say, and runs nothing.
#include <stdio.h>
#include <stdlib.h>

static int setting(const char* name, int usual) {
  const char* text = getenv(name);
  return text ? atoi(text) : usual;
}

int cuInit(unsigned flags) { return setting("MOCK_STATUS", 0); }

int cuDriverGetVersion(int* version) {
  *version = setting("MOCK_VERSION", 13990);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int capability = setting("MOCK_CAPABILITY", 90), capabilityMajor = 75;
  *value = attribute == capabilityMajor ? capability / 10 : capability % 10;
  return device != 0;
}

int cuDeviceGetName(char* name, int size, int device) {
  snprintf(name, size, "Mock GPU");
  return 0;
}
