// clang and MinGW's libraries return a __float128 in different ways.
// error: no __float128 on the host.*use double
int main(int count, char**) { return int(__float128(count) / 2); }
