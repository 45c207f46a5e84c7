#pragma once

#include_next <reedcc/prelude.h>

// Code written for Linux gets these unasked. Not ulong, which Windows code often defines as wider.
typedef unsigned short ushort;
typedef unsigned int uint;
