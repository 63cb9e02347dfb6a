#include <cstdio>
#include <cstring>

struct Board {
    int width, height;
    bool *cells;
};

__global__ void generation(const Board *from, Board *to)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const int w = from->width, h = from->height;
    if (x >= w || y >= h) return;
    int around = -from->cells[y * w + x];
    for (int dy = -1; dy < 2; dy++)
        for (int dx = -1; dx < 2; dx++) around += from->cells[(y + dy + h) % h * w + (x + dx + w) % w];
    to->cells[y * w + x] = around == 3 || (around == 2 && from->cells[y * w + x]);
}

Board *makeBoard(int width, int height)
{
    Board *board;
    cudaMallocManaged(&board, sizeof(Board));
    board->width = width;
    board->height = height;
    cudaMallocManaged(&board->cells, width * height * sizeof(bool));
    memset(board->cells, false, width * height);
    return board;
}

int main(int argc, char **argv)
{
    int steps = 12;
    for (int a = 1; a + 1 < argc; a++)
        if (!strcmp(argv[a], "-n")) steps = atoi(argv[++a]);

    Board *boards[2] = {makeBoard(20, 10), makeBoard(20, 10)};
    const int alive[][2] = {{9, 4}, {10, 4}, {8, 5}, {9, 5}, {9, 6}};
    for (auto &cell : alive) boards[0]->cells[cell[1] * 20 + cell[0]] = true;
    for (int s = 0; s < steps; s++) generation<<<dim3(3, 2), {8, 8}>>>(boards[s & 1], boards[~s & 1]);
    cudaDeviceSynchronize();

    for (int y = 0; y < 10; y++) {
        char line[21] = "";
        for (int x = 0; x < 20; x++) line[x] = boards[steps & 1]->cells[y * 20 + x] ? 'O' : '.';
        printf("%d %s\n", y, line);
    }
}
