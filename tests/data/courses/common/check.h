#ifndef COURSE_CHECK_H
#define COURSE_CHECK_H

#include <stdio.h>
#include <stdlib.h>

static void report(cudaError_t status, const char *what, const char *file, int line)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "%s:%d: %s gave %s\n", file, line, what, cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}
#define TRY(call) report((call), #call, __FILE__, __LINE__)

#endif
