"""What a test's program uses to drive the mock driver."""

import ctypes
import os
import struct
from ctypes import c_char_p, c_size_t, c_uint64

SCALE, SHIFT, COUNT, OPAQUE = "_Z5scalePfPKf", "_Z5shiftPfPKf", "_Z5countPii", "_Z6opaquePv"
ILLEGAL_ADDRESS = 700

FOLDER = os.environ["LD_LIBRARY_PATH"]
driver = ctypes.CDLL(f"{FOLDER}/libcupti.so.13")
driver.mockAllocate.restype = driver.mockVariable.restype = c_uint64
with open(f"{FOLDER}/kernels.cubin", "rb") as file:
    cubin = file.read()
driver.mockStart(cubin, c_size_t(len(cubin)))

# Counts the runs from 0: the reference has the even ones.
with open("runs", "a") as file:
    RUN = file.tell()
    file.write(".")


def allocate(size, call="cuMemAlloc_v2"):
    return driver.mockAllocate(call.encode(), c_size_t(size))


def call(name, argument=0):
    driver.mockCall(name.encode(), c_uint64(argument))


def variable(name):
    return driver.mockVariable(name.encode())


def put(address, form, *values):
    packed = struct.pack(form, *values)
    ctypes.memmove(address, packed, len(packed))


def get(address, form):
    return struct.unpack(form, ctypes.string_at(address, struct.calcsize(form)))[0]


def launch(symbol, arguments, body=lambda: None, blocks=1, nanoseconds=1000):
    count = len(arguments)
    sizes = [4 if (symbol, index) == (COUNT, 1) else 8 for index in range(count)]
    driver.mockLaunch(
        c_char_p(symbol and symbol.encode()),
        blocks,
        (c_uint64 * count)(*arguments),
        (c_size_t * count)(*sizes),
        c_size_t(count),
        c_uint64(nanoseconds),
        ctypes.CFUNCTYPE(ctypes.c_int)(lambda: body() or 0),
    )
