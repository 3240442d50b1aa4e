#include "mesh_checks.h"

#include <resolv.h>

/* One triangle. Accessor 0 is its positions, 1 its UVs, and 2 those UVs as whole numbers. */
static const struct {
    float positions[9], uvs[6];
    uint16_t whole_uvs[6];
} buffer = {{1, 0, 0, 0, 2, 0, 0, 0, 3}, {0, 0, 1, 0, 0, 0.25f}, {0, 0, 65535, 0, 0, 16384}};

#define TRIANGLE "{'attributes':{'POSITION':0,'TEXCOORD_0':1}"
#define ONE_MESH "'meshes':[{'primitives':[" TRIANGLE "}]}],"
#define UNMOVED "0 0 -.3 0 .25, 0 .2 0 1 0, .1 0 0 0 0,"

/* A single quote stands for a double one. `uri` is a whole field, or "". */
static file_bytes json_of(const char *fields, const char *uri)
{
    file_bytes file = {0};
    file.size = (size_t)snprintf(
        file.bytes, sizeof file.bytes,
        "{'asset':{'version':'2.0'},%s,'buffers':[{%s'byteLength':72}],"
        "'bufferViews':[{'buffer':0,'byteLength':72}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':60,'componentType':5123,'normalized':true,'count':3,'type':'VEC2'}]}",
        fields, uri);
    for (char *quote = strchr(file.bytes, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return file;
}

static file_bytes gltf_of(const char *fields)
{
    char base64[100];
    assert_int_equal(b64_ntop((const uint8_t *)&buffer, sizeof buffer, base64, sizeof base64), 96);
    char uri[200];
    (void)snprintf(uri, sizeof uri, "'uri':'data:application/octet-stream;base64,%s',", base64);
    return json_of(fields, uri);
}

static file_bytes glb_of(const char *fields)
{
    file_bytes json = json_of(fields, "");
    append(&json, "   ", -json.size % 4);
    file_bytes file = text_file("glTF");
    append(&file, (uint32_t[]){2, (uint32_t)(28 + json.size + sizeof buffer), (uint32_t)json.size}, 12);
    append(&file, "JSON", 4);
    append(&file, json.bytes, json.size);
    append(&file, &(uint32_t){sizeof buffer}, 4);
    append(&file, "BIN", 4);
    append(&file, &buffer, sizeof buffer);
    return file;
}

static void assert_both_forms(const char *fields, const char *corners)
{
    assert_corners("a.gltf", gltf_of(fields), corners);
    assert_corners("a.GLB", glb_of(fields), corners);
}

static void z_is_mirrored_and_ten_units_make_a_node(void **state)
{
    (void)state;
    assert_both_forms(ONE_MESH "'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]", UNMOVED);
    assert_both_forms(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':2}}]}],'nodes':[{'mesh':0}]",
        UNMOVED);
    const file_bytes plain = gltf_of(ONE_MESH "\r\n'nodes':[{'mesh':0}]");
    file_bytes marked = text_file("\xef\xbb\xbf");
    append(&marked, plain.bytes, plain.size);
    assert_corners("a.GLTF", marked, UNMOVED);
}

static void nodes_move_a_mesh_unless_it_is_skinned(void **state)
{
    (void)state;
    assert_both_forms(ONE_MESH "'nodes':[{'mesh':0,'scale':[10,10,10],'name':'skinned'}]",
                      "0 0 -3 0 .25, 0 2 0 1 0, 1 0 0 0 0,");
    /* The quarter turn about y takes x to -z, and z to x. */
    assert_both_forms(ONE_MESH "'nodes':[{'mesh':0,'rotation':[0,0.70710678,0,0.70710678],'scale':[2,1,1]},"
                               "{'children':[0],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,10,20,30,1]}]",
                      "1.3 2 -3 0 .25, 1 2.2 -3 1 0, 1 2 -2.8 0 0,");
    assert_both_forms(ONE_MESH "'nodes':[{'mesh':0,'skin':0,'scale':[5,5,5]},{}],'skins':[{'joints':[1]}]",
                      UNMOVED);
}

static void a_tile_is_the_index_of_the_base_colour_texture(void **state)
{
    (void)state;
#define MATERIALS                                                                                            \
    "'nodes':[{'mesh':0}],'textures':[{},{},{},{},{},{},{},{}],'materials':[{'name':'4'},"                   \
    "{'pbrMetallicRoughness':{'baseColorTexture':{'index':2}}},{'pbrMetallicRoughness':{'baseColorTexture':" \
    "{'index':7}}}]"
    assert_tiles("a.gltf",
                 gltf_of("'meshes':[{'primitives':[" TRIANGLE ",'material':1}," TRIANGLE
                         ",'material':1}," TRIANGLE ",'material':2}]}]," MATERIALS),
                 "002001");
    assert_tiles("a.glb",
                 glb_of("'meshes':[{'primitives':[" TRIANGLE ",'mode':5},{'attributes':{}}," TRIANGLE
                        "}," TRIANGLE ",'material':0}]}]," MATERIALS),
                 "110000");
}

static void every_node_is_drawn_whatever_the_scene_holds(void **state)
{
    (void)state;
    assert_tiles(
        "a.gltf",
        gltf_of(ONE_MESH "'nodes':[{'mesh':0},{'mesh':0},{'mesh':0}],'scene':0,'scenes':[{'nodes':[1]}]"),
        "111000");
}

static void no_other_file_is_read(void **state)
{
    file_bytes data = {0};
    append(&data, &buffer, sizeof buffer);
    save("data.bin", data);
    const char *folders[] = {".", *state};
    for (int i = 0; i < 2; i++) {
        char uri[100];
        (void)snprintf(uri, sizeof uri, "'uri':'%s/data.bin',", folders[i]);
        assert_refused("a.gltf", json_of(ONE_MESH "'nodes':[{'mesh':0}]", uri), "data.bin");
    }
    assert_int_equal(remove("data.bin"), 0);
}

static void a_bad_file_is_refused(void **state)
{
    (void)state;
    assert_refused("a.gltf", text_file("{"), "not a JSON object");
    assert_refused("a.gltf", gltf_of(ONE_MESH "'nodes':[{'mesh':1}]"), "out of bounds");
    file_bytes file = glb_of(ONE_MESH "'nodes':[{'mesh':0}]");
    file.size = 100;
    assert_refused("a.glb", file, "cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_is_mirrored_and_ten_units_make_a_node),
        cmocka_unit_test(nodes_move_a_mesh_unless_it_is_skinned),
        cmocka_unit_test(a_tile_is_the_index_of_the_base_colour_texture),
        cmocka_unit_test(every_node_is_drawn_whatever_the_scene_holds),
        cmocka_unit_test(no_other_file_is_read),
        cmocka_unit_test(a_bad_file_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
