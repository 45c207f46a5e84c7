// The last parameter of every kernel. `far` can be read near every index that is a multiple of
// 2^31, and `data` is null where n is zero.
struct Extra {
  const unsigned* data;
  const float* reals;
  const void* far;
  int width;
  unsigned base;
  unsigned table[8];
};
