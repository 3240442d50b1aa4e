/* Little-endian bytes, and the envelope around every saved or sent record:
   4 bytes of magic, a 32-bit version, the contents, and the CRC-32 of all that went before. */
#ifndef FFL_CORE_BYTES_H
#define FFL_CORE_BYTES_H

#include "core/hooks.h"

/* Counts on past its capacity without storing, so a writer with no buffer measures. */
typedef struct ffl__writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} ffl__writer;

/* Reading past the end gives zeros and sets `overrun`, so that one check after many reads is enough. */
typedef struct ffl__reader {
    const uint8_t *bytes;
    size_t left;
    bool overrun;
    uint32_t version; /* of the record that was opened */
} ffl__reader;

/* The CRC-32 of zlib and PNG. */
FFL__PRIVATE uint32_t ffl__crc32(const uint8_t *bytes, size_t size);

/* `magic` is four characters. `buffer` may be NULL. */
FFL__PRIVATE ffl__writer ffl__writer_open(void *buffer, size_t capacity, const char *magic, uint32_t version);
/* The low `width` bytes of the value, 1 to 8. */
FFL__PRIVATE void ffl__write_uint(ffl__writer *writer, uint64_t value, int width);
FFL__PRIVATE void ffl__write_bytes(ffl__writer *writer, const void *bytes, size_t size);
/* Adds the checksum and gives the size needed. FFL_ERROR_BUFFER_TOO_SMALL if there is a buffer and it is. */
FFL__PRIVATE ffl_result ffl__writer_close(const ffl_hooks *hooks, ffl__writer *writer, size_t *size);

/* Checks the envelope, of any version from 1 to `version`, and leaves the reader on the contents. `what`
   names the record in the error. */
FFL__PRIVATE ffl_result ffl__reader_open(const ffl_hooks *hooks, const void *bytes, size_t size,
                                         const char *magic, uint32_t version, const char *what,
                                         ffl__reader *out);
FFL__PRIVATE uint64_t ffl__read_uint(ffl__reader *reader, int width);
/* Four bytes, two's complement. */
FFL__PRIVATE int32_t ffl__read_int32(ffl__reader *reader);

#endif
