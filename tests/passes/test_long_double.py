"""lower-long-double converts between double and the host's format as the host's processor does.

LLVM folds the emitted code on constants, so no GPU is needed.
"""

import ctypes
import math
import random
import re
import struct
import sys

PASSES = "reedcc-lower-long-double,function(instsimplify)"
BIAS, TOP_EXPONENT, LEADING_ONE = 16383, 0x7FFF, 1 << 63
LARGEST, SMALLEST_NORMAL, SMALLEST = sys.float_info.max, sys.float_info.min, 5e-324
EDGES = [0.0, 1.0, 0.1, SMALLEST, 3 * SMALLEST, SMALLEST_NORMAL - SMALLEST, SMALLEST_NORMAL]
EDGES += [LARGEST, math.inf, math.nan]


def bits_of(number):
    return int.from_bytes(struct.pack("<d", number), "little")


def x87_of(number):
    return int.from_bytes(bytes(ctypes.c_longdouble(number))[:10], "little")


def double_of(x87):
    return ctypes.c_longdouble.from_buffer_copy(x87.to_bytes(16, "little")).value


def x87(exponent, significand):
    return (BIAS + exponent) << 64 | significand


def doubles():
    rng = random.Random(1)
    numbers = EDGES + [math.ldexp(rng.random(), rng.randint(-1074, 1024)) for _ in range(100)]
    numbers += [SMALLEST * rng.getrandbits(width) for width in range(1, 53)]
    return numbers + [-number for number in numbers]


def results(printed, width):
    return [int(number) % 2**width for number in re.findall(r"ret i\d+ (-?\d+)", printed)]


def decode(optimize, encodings):
    code = "".join(
        f"""@x{index} = constant i128 {encoding}
        define i64 @f{index}() {{
          %wide = load x86_fp80, ptr @x{index}
          %number = fptrunc x86_fp80 %wide to double
          %bits = bitcast double %number to i64
          ret i64 %bits
        }}
        """
        for index, encoding in enumerate(encodings)
    )
    return results(optimize(PASSES, code), 64)


def test_every_double_is_encoded_exactly(optimize):
    code = "".join(
        f"""define x86_fp80 @f{index}() {{
          %wide = fpext double 0x{bits_of(number):016X} to x86_fp80
          ret x86_fp80 %wide
        }}
        """
        for index, number in enumerate(doubles())
    )
    assert results(optimize(PASSES, code), 128) == [x87_of(number) for number in doubles()]


def test_every_double_comes_back_whatever_the_padding_holds(optimize):
    encodings = [x87_of(number) | 0xABCDEF << 80 for number in doubles()]
    assert decode(optimize, encodings) == [bits_of(number) for number in doubles()]


def test_what_a_double_cannot_hold_is_rounded_to_nearest_even(optimize):
    rng = random.Random(2)
    half = 1 << 10
    tails = [half - 1, half, half + 1, 3 * half - 1, 3 * half, LEADING_ONE - half, LEADING_ONE - 1]
    exponents = [0, -1022, 1023, 1024, -1076, -5000, 5000, 1 - BIAS, TOP_EXPONENT - 1 - BIAS]
    encodings = [x87(exponent, LEADING_ONE | tail) for exponent in exponents for tail in tails]
    encodings += [
        x87(rng.randint(-1022, 1023), LEADING_ONE | rng.getrandbits(63)) for _ in range(100)
    ]
    encodings += [1, x87(-1075, LEADING_ONE), x87(-1075, 3 << 62)]
    encodings += [encoding | 1 << 79 for encoding in encodings]
    assert decode(optimize, encodings) == [bits_of(double_of(one)) for one in encodings]
