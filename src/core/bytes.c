/* Writes and reads little-endian records, and their checksum. */
#include "core/bytes.h"

#include <string.h>

uint32_t ffl__crc32(const uint8_t *bytes, size_t size)
{
    uint32_t of_nibble[16];
    for (uint32_t nibble = 0; nibble < 16; nibble++) {
        uint32_t rest = nibble;
        for (int bit = 0; bit < 4; bit++)
            rest = rest >> 1 ^ (rest & 1U ? 0xEDB88320U : 0U);
        of_nibble[nibble] = rest;
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        crc = crc >> 4 ^ of_nibble[crc & 15U];
        crc = crc >> 4 ^ of_nibble[crc & 15U];
    }
    return ~crc;
}

ffl__writer ffl__writer_open(void *buffer, size_t capacity, const char *magic, uint32_t version)
{
    ffl__writer writer = {(uint8_t *)buffer, buffer ? capacity : 0, 0};
    for (int i = 0; i < 4; i++)
        ffl__write_uint(&writer, (uint8_t)magic[i], 1);
    ffl__write_uint(&writer, version, 4);
    return writer;
}

void ffl__write_uint(ffl__writer *writer, uint64_t value, int width)
{
    for (int i = 0; i < width; i++, writer->size++)
        if (writer->size < writer->capacity)
            writer->bytes[writer->size] = (uint8_t)(value >> 8 * i);
}

void ffl__write_bytes(ffl__writer *writer, const void *bytes, size_t size)
{
    if (size > 0 && writer->size + size <= writer->capacity)
        memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

ffl_result ffl__writer_close(const ffl_hooks *hooks, ffl__writer *writer, size_t *size)
{
    *size = writer->size + 4;
    if (!writer->bytes)
        return FFL_OK;
    if (*size > writer->capacity)
        return FFL__FAIL(hooks, FFL_ERROR_BUFFER_TOO_SMALL,
                         "the buffer holds %.0f bytes, and %.0f are needed", (double)writer->capacity,
                         (double)*size);
    ffl__write_uint(writer, ffl__crc32(writer->bytes, writer->size), 4);
    return FFL_OK;
}

ffl_result ffl__reader_open(const ffl_hooks *hooks, const void *bytes, size_t size, const char *magic,
                            uint32_t version, const char *what, ffl__reader *out)
{
    const uint8_t *start = (const uint8_t *)bytes;
    if (!start && size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the bytes of the %s are NULL", what);
    if (size < 12)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the %s is truncated: it has %d bytes", what, (int)size);
    if (memcmp(start, magic, 4) != 0)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "this is no %s: it does not begin with %.4s", what, magic);
    ffl__reader end = {start + size - 4, 4, false, 0};
    if (ffl__read_uint(&end, 4) != ffl__crc32(start, size - 4))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the %s is truncated or corrupt: its checksum is wrong",
                         what);
    ffl__reader contents = {start + 4, size - 8, false, 0};
    const uint64_t found = ffl__read_uint(&contents, 4);
    if (found < 1 || found > version)
        return FFL__FAIL(hooks, FFL_ERROR_FORMAT_VERSION,
                         "the %s is version %.0f, and this library reads up to %.0f", what, (double)found,
                         (double)version);
    contents.version = (uint32_t)found;
    *out = contents;
    return FFL_OK;
}

uint64_t ffl__read_uint(ffl__reader *reader, int width)
{
    if (reader->left < (size_t)width) {
        reader->left = 0;
        reader->overrun = true;
        return 0;
    }
    uint64_t value = 0;
    for (int i = 0; i < width; i++)
        value |= (uint64_t)reader->bytes[i] << 8 * i;
    reader->bytes += width;
    reader->left -= (size_t)width;
    return value;
}

int32_t ffl__read_int32(ffl__reader *reader)
{
    return (int32_t)((int64_t)(ffl__read_uint(reader, 4) ^ 0x80000000U) - 0x80000000LL);
}
