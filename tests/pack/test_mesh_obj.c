#include "mesh_checks.h"

#define POINTS "v 1 0 0\nv 0 2 0\nv 0 0 3\n"
#define FACE "f 1 2 3\n"

static void assert_obj_tiles(const char *lines, const char *expected)
{
    file_bytes file = text_file(POINTS);
    append(&file, lines, strlen(lines));
    assert_tiles("a.obj", file, expected);
}

static void groups_make_tiles_and_materials_only_split_them(void **state)
{
    (void)state;
    assert_obj_tiles("usemtl a\n" FACE "usemtl b\n" FACE, "200000");
    assert_obj_tiles("o a\n" FACE "o b\n" FACE, "200000");
    assert_obj_tiles("g a\n" FACE "g b\n" FACE "g a\n" FACE, "210000");
    assert_obj_tiles("g a\nusemtl m\n" FACE "usemtl m\n" FACE FACE, "120000");
    assert_obj_tiles("usemtl m\ng a\n" FACE "g b\n" FACE "g a\n" FACE, "111000");
    assert_obj_tiles(FACE "g unused\ng a one\n" FACE "g a two\n" FACE, "120000");
    assert_obj_tiles("g\n" FACE "g a\n" FACE "g default\n" FACE, "210000");
    assert_obj_tiles("g 9\n" FACE "g 8\n" FACE "g 7\n" FACE "g 6\n" FACE "g 5\n" FACE "g 4\n" FACE
                     "g 3\n" FACE "g 9\n" FACE,
                     "211112");
}

static void x_is_mirrored_and_a_face_is_a_fan(void **state)
{
    (void)state;
    /* The quad is concave at its second corner, where a better triangulation would start. */
    assert_corners("a.obj",
                   text_file("v 2 0 1\nv 1 1 1\nv 2 2 1\nv 0 1 1\nvt .25 .125\nvt 1 1\nf 1/1 2/2 3/2 4/1\n"),
                   "-2 2 1 1 0, -1 1 1 1 0, -2 0 1 .25 .875, 0 1 1 .25 .875, -2 2 1 1 0, -2 0 1 .25 .875,");
}

static void numbers_and_lines_as_people_save_them(void **state)
{
    (void)state;
    const char *expected = "0 0 3 0 0, 0 -.25 0 0 0, -.5 0 0 .5 1,";
    assert_corners("a.obj", text_file("v .5 0 0\nv 0 -.25 0\nv 0 0 3\nvt .5 0\nf 1/1 2 3\n"), expected);
    assert_corners("a b.OBJ",
                   text_file("\xef\xbb\xbfv 5e-1 0 0 2\r\n  v\t0 -0.25 # z is left out\r\nv 0 0 +3 1 1 1\r\n"
                             "mtllib absent.mtl\r\nvt 0.5\r\nvn 0 1 0\r\nl 1 2\r\nf -3/-1/1 02//1 3/7/9"),
                   expected);
}

static void a_bad_file_is_refused(void **state)
{
    (void)state;
    assert_refused("a.obj", text_file(""), "empty");
    assert_refused("a.obj", text_file(POINTS "f 1 2 4\n"), "out of range");
    assert_refused("a.obj", text_file("v nan 0 0\n" POINTS FACE), "not finite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_make_tiles_and_materials_only_split_them),
        cmocka_unit_test(x_is_mirrored_and_a_face_is_a_fan),
        cmocka_unit_test(numbers_and_lines_as_people_save_them),
        cmocka_unit_test(a_bad_file_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
