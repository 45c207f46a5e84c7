// This folder follows that of clang's wrappers in the search, so this skips them.
#include_next <algorithm>
