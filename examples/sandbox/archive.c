#include "sandbox/archive.h"

#include "common/report.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint8_t *archive_extend(archive *file, size_t size)
{
    if (!file->bytes || file->size + size > file->capacity) {
        file->capacity = file->size + file->size / 2 + size + 1;
        uint8_t *larger = realloc(file->bytes, file->capacity);
        if (!larger)
            fail(EXIT_FAILURE, "out of memory");
        file->bytes = larger;
    }
    file->size += size;
    return file->bytes + file->size - size;
}

void archive_append(archive *file, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(archive_extend(file, size), bytes, size);
}

void archive_free(archive *file)
{
    free(file->bytes);
    *file = (archive){0};
}

/* NULL past the end. */
static const uint8_t *take(archive *file, size_t size)
{
    file->damaged |= size > file->size - file->read_to;
    if (file->damaged)
        return NULL;
    file->read_to += size;
    return file->bytes + file->read_to - size;
}

/* Least significant byte first. */
static uint64_t exchange(archive *file, uint64_t value, size_t size)
{
    if (!file->reading) {
        for (size_t i = 0; i < size; i++)
            *archive_extend(file, 1) = (uint8_t)(value >> 8 * i);
        return value;
    }
    const uint8_t *bytes = take(file, size);
    value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

void archive_int(archive *file, int *value, int low, int high)
{
    const int found = (int32_t)(uint32_t)exchange(file, (uint32_t)*value, 4);
    file->damaged |= found < low || found > high;
    if (!file->damaged)
        *value = found;
}

void archive_flag(archive *file, bool *value)
{
    *value = exchange(file, *value, 1) != 0;
}

void archive_doubles(archive *file, double *values, int count, double most)
{
    for (int i = 0; i < count; i++) {
        union {
            double number;
            uint64_t bits;
        } found = {values[i]};
        found.bits = exchange(file, found.bits, 8);
        file->damaged |= !(fabs(found.number) <= most);
        if (!file->damaged)
            values[i] = found.number;
    }
}

void archive_nested(archive *file, archive *inner)
{
    int size = (int)inner->size;
    archive_int(file, &size, 0, INT_MAX);
    if (!file->reading) {
        archive_append(file, inner->bytes, inner->size);
        return;
    }
    const uint8_t *bytes = take(file, (size_t)size);
    archive_free(inner);
    if (bytes)
        archive_append(inner, bytes, (size_t)size);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

void archive_seal(archive *file)
{
    (void)exchange(file, hash_bytes(HASH_START, file->bytes, file->size), 8);
}

void archive_unseal(archive *file)
{
    const size_t size = file->size < 8 ? 0 : file->size - 8;
    file->reading = true;
    file->read_to = size;
    const bool matches = exchange(file, 0, 8) == hash_bytes(HASH_START, file->bytes, size);
    file->damaged |= !matches;
    file->size = size;
    file->read_to = 0;
}
