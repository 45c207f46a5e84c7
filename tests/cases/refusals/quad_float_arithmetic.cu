// Arithmetic on __float128 in device code is refused with a workaround.
// error: 128-bit floats in device code; use double
__global__ void twice(__float128* value) { *value += *value; }

int main() {}
