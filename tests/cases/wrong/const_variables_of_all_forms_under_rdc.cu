// The same as const_variables_of_all_forms, in relocatable code.
// flags: -rdc=true
#include "parts/const_variables.h"
