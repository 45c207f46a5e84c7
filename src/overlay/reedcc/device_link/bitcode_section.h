// Under -dlto the driver fills this section with the device side's bitcode. Linkers leave it out.
#pragma once

#ifdef __ELF__
asm(".pushsection .cudalto, \"e\"\n.ascii \"reedcc: the bitcode goes here\"\n.popsection");
#else
asm(".section .cudalto, \"n\"\n.ascii \"reedcc: the bitcode goes here\"\n.text");
#endif
