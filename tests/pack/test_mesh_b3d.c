#include "mesh_checks.h"

#define APPEND(file, type, ...) append(file, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static void append_chunk(file_bytes *file, const char *tag, const file_bytes *body)
{
    append(file, tag, 4);
    APPEND(file, uint32_t, (uint32_t)body->size);
    append(file, body->bytes, body->size);
}

/* Doubles x, turns a quarter about z, and moves by 10, 20, 30. Each tile has one triangle. */
static file_bytes mesh_node(int tiles)
{
    file_bytes vertices = {0};
    APPEND(&vertices, int32_t, 0, 1, 2);
    APPEND(&vertices, float, 1, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 3, 0, 0.25f);
    file_bytes triangle = {0};
    APPEND(&triangle, int32_t, -1, 0, 1, 2);
    file_bytes mesh = {0};
    APPEND(&mesh, int32_t, -1);
    append_chunk(&mesh, "VRTS", &vertices);
    for (int i = 0; i < tiles; i++)
        append_chunk(&mesh, "TRIS", &triangle);
    file_bytes node = {0};
    append(&node, "n", 2);
    APPEND(&node, float, 10, 20, 30, 2, 1, 1, 0.70710678f, 0, 0, 0.70710678f);
    append_chunk(&node, "MESH", &mesh);
    return node;
}

static file_bytes b3d_of(file_bytes node, int copies)
{
    file_bytes body = {0};
    APPEND(&body, int32_t, 1);
    for (int i = 0; i < copies; i++)
        append_chunk(&body, "NODE", &node);
    file_bytes file = {0};
    append_chunk(&file, "BB3D", &body);
    return file;
}

/* The format's turns go the other way from glTF's: x goes to -y. */
static void a_still_mesh_takes_its_node(void **state)
{
    (void)state;
    assert_corners("a.B3D", b3d_of(mesh_node(1), 1), "10 18 30 0 0, 12 20 30 1 0, 10 20 33 0 .25,");
}

static void keys_or_weights_make_it_a_tenth_of_the_size(void **state)
{
    (void)state;
    file_bytes key = {0};
    APPEND(&key, int32_t, 1, 1, 0, 0, 0);
    file_bytes weight = {0};
    APPEND(&weight, float, 0, 1);
    for (int has_key = 0; has_key < 2; has_key++) {
        file_bytes node = mesh_node(1);
        append_chunk(&node, has_key ? "KEYS" : "BONE", has_key ? &key : &weight);
        assert_corners("a.b3d", b3d_of(node, 1), "1 1.8 3 0 0, 1.2 2 3 1 0, 1 2 3.3 0 .25,");
    }
}

static void each_list_of_triangles_under_every_root_has_a_tile(void **state)
{
    (void)state;
    assert_tiles("a.b3d", b3d_of(mesh_node(2), 2), "111100");
    assert_tiles("a.b3d", b3d_of(mesh_node(8), 1), "111113");
}

static void a_bad_file_is_refused(void **state)
{
    (void)state;
    file_bytes file = b3d_of(mesh_node(1), 1);
    file.bytes[17] = 1;
    assert_refused("a.b3d", file, "runs past its end");
    file.size--;
    assert_refused("a.b3d", file, "cut short");
    assert_refused("a.b3d", text_file("this is not a mesh"), "BB3D");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_mesh_takes_its_node),
        cmocka_unit_test(keys_or_weights_make_it_a_tenth_of_the_size),
        cmocka_unit_test(each_list_of_triangles_under_every_root_has_a_tile),
        cmocka_unit_test(a_bad_file_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
