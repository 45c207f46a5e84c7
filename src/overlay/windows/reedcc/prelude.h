#pragma once

#include <reedcc/no_float128.h>

#include_next <reedcc/prelude.h>

// Code written for Linux gets these unasked. Not ulong, which Windows code often defines as wider.
typedef unsigned short ushort;
typedef unsigned int uint;
