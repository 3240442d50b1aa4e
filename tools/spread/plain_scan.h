/* The tests' reference, for the benchmark: a cube of one fuel under the default rules, scanned whole. */
#ifndef SPREAD_PLAIN_SCAN_H
#define SPREAD_PLAIN_SCAN_H

#include <stdint.h>

typedef struct grid plain_scan;

/* Its lowest corner is the origin. */
plain_scan *plain_scan_new(int side, float health, float flammability);
void plain_scan_free(plain_scan *scan);
void plain_scan_ignite(plain_scan *scan, const int32_t position[3]);
void plain_scan_step(plain_scan *scan, int ticks);
uint64_t plain_scan_burning(const plain_scan *scan);

#endif
