/* An integer hash that is the same on every machine. */
#ifndef FFL_CORE_HASH_H
#define FFL_CORE_HASH_H

#include <stdint.h>

/* Folds a word into a hash so that each input bit reaches every output bit. */
static inline uint32_t ffl__hash_add(uint32_t hash, uint32_t word)
{
    uint64_t mixed = ((uint64_t)hash << 32 | word) + 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL;
    return (uint32_t)(mixed >> 32);
}

/* One of a hash's four bytes, as a number from 0 to 1. */
static inline float ffl__share_of(uint32_t bits, int byte)
{
    return (float)(bits >> (8 * byte) & 255U) / 255;
}

/* ffl__hash_add in 64 bits, for telling large things apart. */
static inline uint64_t ffl__hash_wide(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9ULL;
    return hash ^ hash >> 29;
}

#endif
