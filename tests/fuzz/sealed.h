/* Random bytes never have the right checksum, so the targets that read records add it themselves. */
#ifndef TESTS_FUZZ_SEALED_H
#define TESTS_FUZZ_SEALED_H

#include "common/report.h"

/* A copy that is four bytes longer. Bit by bit, as a check on the library's own CRC-32. */
static inline uint8_t *with_checksum(const uint8_t *data, size_t size)
{
    uint8_t *bytes = allocate(size + 4, 1);
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i] = data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1U ? 0xEDB88320U : 0U);
    }
    for (size_t i = 0; i < 4; i++)
        bytes[size + i] = (uint8_t)(~crc >> 8 * i);
    return bytes;
}

#endif
