/* For tests that write a mesh file and load it. Pass the last two functions to cmocka_run_group_tests. */
#ifndef TESTS_PACK_MESH_CHECKS_H
#define TESTS_PACK_MESH_CHECKS_H

#include "pack/mesh_file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct file_bytes {
    char bytes[4096];
    size_t size;
} file_bytes;

static inline void append(file_bytes *file, const void *bytes, size_t size)
{
    assert_in_range(size, 0, sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static inline file_bytes text_file(const char *text)
{
    file_bytes file = {0};
    append(&file, text, strlen(text));
    return file;
}

static inline void save(const char *name, file_bytes file)
{
    FILE *out = fopen(name, "wb");
    assert_int_equal(fwrite(file.bytes, 1, file.size, out), file.size);
    assert_int_equal(fclose(out), 0);
}

/* "" if it loads. */
static inline const char *try_loading(const char *name, file_bytes file, model *out)
{
    save(name, file);
    const char *fault = mesh_file_load(name, out);
    assert_int_equal(remove(name), 0);
    return fault ? fault : "";
}

static inline void assert_refused(const char *name, file_bytes file, const char *words)
{
    model shape;
    const char *fault = try_loading(name, file, &shape);
    assert_string_equal(strstr(fault, words) ? words : fault, words);
    assert_memory_equal(&shape, &(model){0}, sizeof shape);
}

/* `expected` has a digit for each tile: its triangles. */
static inline void assert_tiles(const char *name, file_bytes file, const char *expected)
{
    model shape;
    assert_string_equal(try_loading(name, file, &shape), "");
    char found[FFL_MAX_TILES + 1] = "";
    for (int i = 0; i < FFL_MAX_TILES; i++)
        found[i] = (char)('0' + shape.parts[i].count / 3);
    assert_string_equal(found, expected);
    model_free(&shape);
}

/* `expected` has "x y z u v," for each corner of the first tile, to two decimal places. */
static inline void assert_corners(const char *name, file_bytes file, const char *expected)
{
    model shape;
    assert_string_equal(try_loading(name, file, &shape), "");
    char *next = (char *)expected;
    for (size_t i = 0; i < shape.parts[0].count; i++) {
        const ffl_vertex *corner = &shape.parts[0].vertices[i];
        for (int j = 0; j < 5; j++) {
            const float number = strtof(next, &next);
            assert_float_equal(j < 3 ? corner->position[j] : corner->uv[j - 3], number, 0.005);
        }
        assert_int_equal(*next++, ',');
    }
    assert_string_equal(next, "");
    model_free(&shape);
}

static inline int enter_new_folder(void **state)
{
    static char folder[] = "/tmp/fireflame-meshes-XXXXXX";
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static inline int remove_folder(void **state)
{
    return rmdir(*state);
}

#endif
