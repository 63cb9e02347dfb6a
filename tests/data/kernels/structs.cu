#include "harness.cuh"

struct Point { float x, y; };
struct Particle {
    char kind;
    Point at, speed;
    short hits[3];
    double mass;
};
struct View { int width; float *cells; };

__device__ Point moved(Point p, const Point &by)
{
    p.x += by.x;
    p.y += by.y;
    return p;
}

__global__ void create(Particle *all, const float *seed)
{
    int t = threadIdx.x;
    Particle p = {(char)('a' + t), {seed[t], seed[t + 16]}, {0.5f, -1}, {1, 2}, t / 4.0};
    all[t] = p;
}

__global__ void step(Particle *all, View view)
{
    Particle *p = &all[threadIdx.x];
    Particle before = *p;
    p->at = moved(p->at, p->speed);
    p->hits[threadIdx.x % 3] += p->kind;
    float *row = view.cells + threadIdx.x * view.width;
    row[0] = before.at.x;
    row[1] = (*p).at.x;
    row[2] = moved(p->at, Point{1, 1}).y;
    row[3] = p->hits[0] + 2 * p->hits[1] + 3 * p->hits[2];
    row[4] = p->mass;
    row[5] = (char *)&p->mass - (char *)p;
}

int main()
{
    Particle *all = zeros<Particle>(16);
    View view;
    view.width = 6;
    view.cells = zeros<float>(96);
    create<<<1, 16>>>(all, numbers<float>(32, -80, 80, 8));
    step<<<1, 16>>>(all, view);
    show("cells", view.cells, 96, 6);
}
