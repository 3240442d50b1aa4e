#include "mesh_checks.h"

#define START "xof 0303txt 0032\n"
#define MESH "Mesh { 3; 1;0;0;, 0;2;0;, 0;0;3;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;0;, 1;0;, 0;0.25;; } "
/* Takes x to y, y to -x, and then moves by 10, 20, 30. */
#define FRAME "Frame f { FrameTransformMatrix { 0,1,0,0,-1,0,0,0,0,0,1,0,10,20,30,1;; } "
#define MATERIAL "Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; } "

static void a_still_mesh_keeps_its_axes_and_takes_its_frames(void **state)
{
    (void)state;
    assert_corners("a.x", text_file(START MESH "}"), "0 2 0 1 0, 0 0 3 0 .25, 1 0 0 0 0,");
    assert_corners("a.X", text_file("\xef\xbb\xbf" START FRAME "Frame g { " MESH "} }\r\n}"),
                   "8 20 30 1 0, 10 20 33 0 .25, 10 21 30 0 0,");
    assert_corners("a.x", text_file(START "Mesh { 4; 1;0;0;, 2;0;0;, 3;1;0;, 4;4;0;; 1; 4;0,1,2,3;; }"),
                   "3 1 0 0 0, 4 4 0 0 0, 1 0 0 0 0, 2 0 0 0 0, 3 1 0 0 0, 1 0 0 0 0,");
}

static void keys_or_weights_make_it_a_tenth_of_the_size(void **state)
{
    (void)state;
    assert_corners("a.x",
                   text_file(START FRAME MESH
                             "} } AnimationSet { Animation { {f} AnimationKey { 2; 1; 0;3;5,5,5;;; } } }"),
                   ".8 2 3 1 0, 1 2 3.3 0 .25, 1 2.1 3 0 0,");
    assert_corners(
        "a.x",
        text_file(START FRAME MESH "SkinWeights { \"f\"; 1; 0; 1; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } } }"),
        "0 .2 0 1 0, 0 0 .3 0 .25, .1 0 0 0 0,");
}

static void each_material_has_a_tile(void **state)
{
    (void)state;
    assert_tiles("a.x", text_file(START MESH "} " MESH "}"), "110000");
    assert_tiles("a.x",
                 text_file(START "Mesh { 3; 1;0;0;, 0;2;0;, 0;0;3;; 3; 3;0,1,2;, 3;1,2,0;, 3;2,1,0;; "
                                 "MeshMaterialList { 3; 3; 2,0,2;; " MATERIAL MATERIAL MATERIAL "} }"),
                 "102000");
}

static void a_file_that_crashes_assimp_is_only_refused(void **state)
{
    (void)state;
    model shape;
    /* Version 5.2 does not check the index of a weight. */
    const file_bytes file =
        text_file(START MESH "SkinWeights { \"f\"; 1; 4000000000; 1; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } }");
    assert_string_not_equal(try_loading("a.x", file, &shape), "");
    assert_string_not_equal(try_loading("a.x", text_file(START "Mesh { 4000000000; 0;0;0;"), &shape), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_mesh_keeps_its_axes_and_takes_its_frames),
        cmocka_unit_test(keys_or_weights_make_it_a_tenth_of_the_size),
        cmocka_unit_test(each_material_has_a_tile),
        cmocka_unit_test(a_file_that_crashes_assimp_is_only_refused),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
