// What crosses the border between two compilers. NVRTC reads this too, so it includes nothing.
#pragma once

enum class Mode : unsigned char { off, on = 200 };

struct Record {
  char tag;
  double weight;
  int flags : 5;
  int level : 11;
  float4 position;
  Mode mode;
};

struct Odd {
  char letters[3];
};

struct Empty {};

// Every argument counts with a weight of its own, so that one out of place changes the sum.
__host__ __device__ inline double digest(char small, Record record, Odd odd, short last) {
  return small + 2 * record.tag + 3 * record.weight + 5 * record.flags + 7 * record.level +
         11 * double(record.position.w) + 13 * int(record.mode) + 17 * odd.letters[2] + 19 * last;
}
