"""Tensor-core loads and stores in global and shared memory, on integers that multiply exactly."""

from ..kernel import Kernel, block, required
from .frame import Arrays, assemble, launches_of
from .rules import Rules

RULES = {
    "layout": ["wmma::row_major", "wmma::col_major"],
    "memory_layout": ["wmma::mem_row_major", "wmma::mem_col_major"],
    "place": ["a", "tile", "(k & 1 ? a : tile)", "tile + 256 * (i & 1)", "a + 256 * i"],
    "pitch": ["16", "32"],
    "result": ["b", "sums", "(n & 1 ? b : sums)"],
    "head": ["if (const int i = k; true)", "for (int i = 0; i < k; i++)"],
    "statement": [
        "wmma::load_matrix_sync(left, $place, $pitch); wmma::mma_sync(total, left, right, total);",
        "wmma::load_matrix_sync(right, $place, $pitch); wmma::mma_sync(total, left, right, total);",
        "__syncwarp(); tile[t * k] = t + i; __syncwarp();",
        "__syncwarp(); wmma::store_matrix_sync($result, total, 16, $memory_layout); __syncwarp();",
        "wmma::load_matrix_sync(total, $result, 16, $memory_layout);",
    ],
}
SETUP = [
    "using namespace nvcuda;",
    "__shared__ __align__(32) u8 tile[1024]; __shared__ __align__(32) int sums[256];",
    "for (int i = t; i < 1024; i += 32) tile[i] = a[i + n];",
    "for (int i = t; i < 256; i += 32) sums[i] = b[i] = i * k;",
    "__syncwarp();",
    "wmma::fragment<wmma::matrix_a, 16, 16, 16, u8, $layout> left;",
    "wmma::fragment<wmma::matrix_b, 16, 16, 16, u8, $layout> right;",
    "wmma::fragment<wmma::accumulator, 16, 16, 16, int> total;",
    "wmma::load_matrix_sync(left, a, 16); wmma::load_matrix_sync(right, tile, 16);",
    "wmma::fill_fragment(total, 0);",
]
ENDING = [
    "wmma::store_matrix_sync(b + 256, total, 16, $memory_layout); __syncwarp();",
    "for (int i = t; i < 256; i += 32) sum = sum * 31 + sums[i];",
]


def matrices(rules: Rules) -> Kernel:
    rules.define(RULES)
    body = [
        *(required(rules.expand(line)) for line in SETUP),
        block(rules.expand("$head"), rules.statements("$statement", 1, 3)),
        *(required(rules.expand(line)) for line in ENDING),
    ]
    return assemble(rules, Arrays("u8", "int"), body, launches_of(rules, 1, 32)[::3])
