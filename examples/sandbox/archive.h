/* Bytes for a save. The same calls write them and read them back, so the two cannot disagree. */
#ifndef SANDBOX_ARCHIVE_H
#define SANDBOX_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct archive {
    uint8_t *bytes;
    size_t size, capacity;
    bool reading;
    size_t read_to;
    bool damaged; /* a read ran past the end, or found a number out of range */
} archive;

/* Adds room at the end, and returns it. */
uint8_t *archive_extend(archive *file, size_t size);
void archive_append(archive *file, const void *bytes, size_t size);
void archive_free(archive *file);

/* Each reads or writes. A value out of range is not read. */
void archive_int(archive *file, int *value, int low, int high);
void archive_flag(archive *file, bool *value);
void archive_doubles(archive *file, double *values, int count, double most);
void archive_nested(archive *file, archive *inner);

#define HASH_START 0xCBF29CE484222325U
/* FNV-1a. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
/* Ends an archive with its hash. */
void archive_seal(archive *file);
/* Checks that hash, and starts to read. */
void archive_unseal(archive *file);

#endif
