/* Pearson's correlation of pairs that come one at a time. */
#ifndef TESTS_CORRELATION_H
#define TESTS_CORRELATION_H

#include <math.h>

/* Zeroed, it has no pairs. */
typedef struct pair_sums {
    double count, a, b, squares_a, squares_b, products;
} pair_sums;

static inline void add_pair(pair_sums *sums, double a, double b)
{
    sums->count++;
    sums->a += a;
    sums->b += b;
    sums->squares_a += a * a;
    sums->squares_b += b * b;
    sums->products += a * b;
}

static inline double correlation_of(const pair_sums *sums)
{
    return (sums->count * sums->products - sums->a * sums->b) /
           sqrt((sums->count * sums->squares_a - sums->a * sums->a) *
                (sums->count * sums->squares_b - sums->b * sums->b));
}

#endif
