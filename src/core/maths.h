/* Scalars, vectors and boxes. */
#ifndef FFL_CORE_MATHS_H
#define FFL_CORE_MATHS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define FFL__TAU 6.28318530718f

static inline int32_t ffl__min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}
static inline int32_t ffl__max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}
static inline float ffl__min(float a, float b)
{
    return a < b ? a : b;
}
static inline float ffl__max(float a, float b)
{
    return a > b ? a : b;
}
static inline float ffl__clamp(float value, float low, float high)
{
    return ffl__min(ffl__max(value, low), high);
}
static inline float ffl__mix(float a, float b, float share)
{
    return a + (b - a) * share;
}
static inline int32_t ffl__divide_up(int32_t value, int32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

/* For a value that fits. floor itself is a library call on plain x86-64. */
static inline int64_t ffl__floor_to_int(double value)
{
    const int64_t truncated = (int64_t)value;
    return truncated - ((double)truncated > value ? 1 : 0);
}

static inline float ffl__smoothstep(float from, float to, float value)
{
    const float share = ffl__clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* False for NaN too. These compare bits, because -ffast-math lets a compiler assume that no number is NaN. */
static inline bool ffl__within(double value, double limit)
{
    uint64_t bits[2] = {0, 0};
    memcpy(&bits[0], &value, sizeof value);
    memcpy(&bits[1], &limit, sizeof limit);
    const volatile uint64_t size = bits[0] & INT64_MAX; /* or a compiler may turn it back into fabs */
    return size <= bits[1];
}

static inline bool ffl__all_within(const float *values, size_t count, float limit)
{
    uint32_t most = 0, bits = 0;
    for (size_t i = 0; i < count; i++) {
        /* Read anew: a NaN may have passed an earlier test for equality, and then be taken for that
           number. */
        const float value = ((const volatile float *)values)[i];
        memcpy(&bits, &value, sizeof bits);
        most = (bits & INT32_MAX) > most ? bits & INT32_MAX : most;
    }
    const volatile uint32_t size = most;
    memcpy(&bits, &limit, sizeof bits);
    return size <= bits;
}

typedef struct ffl__vec3 {
    float x, y, z;
} ffl__vec3;

static inline ffl__vec3 ffl__vec(float x, float y, float z)
{
    const ffl__vec3 vector = {x, y, z};
    return vector;
}

static inline ffl__vec3 ffl__vec_from(const float *values)
{
    return ffl__vec(values[0], values[1], values[2]);
}
static inline ffl__vec3 ffl__add(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline ffl__vec3 ffl__sub(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline ffl__vec3 ffl__scale(ffl__vec3 a, float by)
{
    return ffl__vec(a.x * by, a.y * by, a.z * by);
}
static inline ffl__vec3 ffl__abs(ffl__vec3 a)
{
    return ffl__vec(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}
static inline float ffl__dot(ffl__vec3 a, ffl__vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float ffl__length(ffl__vec3 a)
{
    return sqrtf(ffl__dot(a, a));
}

static inline ffl__vec3 ffl__cross(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Multiplies by the matrix whose columns are `basis`. */
static inline ffl__vec3 ffl__apply(const ffl__vec3 basis[3], ffl__vec3 a)
{
    return ffl__add(ffl__add(ffl__scale(basis[0], a.x), ffl__scale(basis[1], a.y)),
                    ffl__scale(basis[2], a.z));
}

/* Grows from nothing: start with ffl__box_empty. */
typedef struct ffl__box {
    ffl__vec3 low, high;
} ffl__box;

static inline ffl__box ffl__box_empty(void)
{
    const ffl__box box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    return box;
}

static inline void ffl__box_add(ffl__box *box, ffl__vec3 point)
{
    box->low =
        ffl__vec(ffl__min(box->low.x, point.x), ffl__min(box->low.y, point.y), ffl__min(box->low.z, point.z));
    box->high = ffl__vec(ffl__max(box->high.x, point.x), ffl__max(box->high.y, point.y),
                         ffl__max(box->high.z, point.z));
}

/* A box as culling wants it. */
typedef struct ffl__bounds {
    ffl__vec3 centre, half_size;
} ffl__bounds;

static inline ffl__bounds ffl__box_bounds(ffl__box box)
{
    const ffl__bounds bounds = {ffl__scale(ffl__add(box.low, box.high), 0.5f),
                                ffl__scale(ffl__sub(box.high, box.low), 0.5f)};
    return bounds;
}

static inline ffl__bounds ffl__bounds_moved(ffl__bounds bounds, const ffl__vec3 basis[3], ffl__vec3 shift)
{
    const ffl__vec3 spans[3] = {ffl__abs(basis[0]), ffl__abs(basis[1]), ffl__abs(basis[2])};
    const ffl__bounds moved = {ffl__add(ffl__apply(basis, bounds.centre), shift),
                               ffl__apply(spans, bounds.half_size)};
    return moved;
}

#endif
