#include "harness.cuh"

typedef unsigned char byte;
typedef int Row[4];
typedef struct { int low, high; } Range;
typedef enum { NORTH, EAST = 4, SOUTH, WEST = SOUTH * 2 } Heading;
enum class Cell : byte { Dead, Alive, Wall = 200 };
enum { COUNT = 24 };
using Score = long long;

__device__ Cell classify(int v, Range range)
{
    return v < range.low ? Cell::Dead : v > range.high ? Cell::Wall : Cell::Alive;
}

__global__ void score(const Row *rows, Score *out, Range range, Heading heading)
{
    Score total = heading + sizeof(Cell) + sizeof(Row);
    for (int k = 0; k < 4; k++) {
        Cell cell = classify(rows[threadIdx.x][k], range);
        switch (cell) {
        case Cell::Dead: total *= WEST; break;
        case Cell::Alive: total += SOUTH; break;
        default: total -= static_cast<int>(cell);
        }
    }
    out[threadIdx.x] = total;
}

int main()
{
    Range range = {-3, 4};
    Score *out = zeros<Score>(COUNT);
    score<<<1, COUNT>>>((Row *)numbers<int>(COUNT * 4, -9, 9), out, range, EAST);
    show("out", out, COUNT);
}
