/* The viewer's scenes on a page's canvas. page/calls.d.ts lists these calls for the scripts. */
#include "common/report.h"
#include "pack/strip.h"
#include "viewer/camera.h"
#include "viewer/showing.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>
#include <math.h>
#include <string.h>

static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE webgl;
static pack built_in;
static pack dropped; /* zeroed = none */
static showing shown;

static ffl_gl_function find_function(const char *name)
{
    return (ffl_gl_function)emscripten_webgl_get_proc_address(name);
}

static bool open_context(gl_context *out)
{
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = attributes.depth = false; /* the finished picture is copied to it */
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    webgl = emscripten_webgl_create_context("canvas", &attributes);
    if (webgl <= 0)
        return false;
    emscripten_webgl_make_context_current(webgl);
    shown.style.eight_bit = !emscripten_webgl_enable_extension(webgl, "EXT_color_buffer_float");
    *out = gl_context_load(&gl_versions[OPENGL_ES_3_0], find_function);
    return true;
}

/* False if the browser has no WebGL 2. */
EMSCRIPTEN_KEEPALIVE bool demo_start(void)
{
    if (!open_context(&shown.context))
        return false;
    shown.host = painter_new();
    shown.style.sets_own_state = true;
    built_in = pack_open(NULL);
    pack_apply_rule(&built_in, RULE_ART);
    return true;
}

EMSCRIPTEN_KEEPALIVE void demo_lose_context(void)
{
    showing_lose_context(&shown);
    emscripten_webgl_destroy_context(webgl);
}

EMSCRIPTEN_KEEPALIVE bool demo_regain_context(void)
{
    gl_context context;
    if (!open_context(&context))
        return false;
    showing_regain_context(&shown, context);
    return true;
}

/* With the dropped art, if there is any, but for the gallery. */
EMSCRIPTEN_KEEPALIVE void demo_show(const char *name)
{
    const scene_type *type = scene_named("the scene", name);
    shown.game = dropped.strip && type != &scene_gallery ? &dropped : &built_in;
    showing_change_scene(&shown, type, NULL);
    shown.style.time = 0;
}

/* Shows the strip in a file. For a bad one it warns, changes nothing and returns false. */
EMSCRIPTEN_KEEPALIVE bool demo_show_strip(const char *path)
{
    char message[STRIP_MESSAGE_SIZE];
    pack fresh;
    if (!strip_open(path, &fresh, message)) {
        warn("%s", message);
        return false;
    }
    pack replaced = dropped; /* the old scene uses it until the new one is shown */
    dropped = fresh;
    demo_show("strip");
    pack_close(&replaced);
    return true;
}

EMSCRIPTEN_KEEPALIVE void demo_set_effect(const char *name, bool on)
{
    static const struct {
        const char *name;
        uint32_t parts;
    } effects[] = {{"flame", FFL_PART_FLAME | FFL_PART_PROCEDURAL},
                   {"halo", FFL_PART_HALO},
                   {"shimmer", FFL_PART_SHIMMER},
                   {"flicker", FFL_PART_FLICKER},
                   {"light", FFL_PART_LIGHT},
                   {"embers", FFL_PART_EMBERS},
                   {"smoke", FFL_PART_SMOKE},
                   {"coals", FFL_PART_BED},
                   {"tongues", FFL_PART_TONGUES | FFL_PART_VARIETY},
                   {"glow", FFL_PART_GLOW},
                   {"char", FFL_PART_CHAR}};
    size_t found = 0;
    while (strcmp(effects[found].name, name) != 0)
        if (++found == COUNT_OF(effects))
            fail(EXIT_BAD_USAGE, "there is no effect named '%s'", name);
    look *style = &shown.style;
    style->parts_off =
        on ? style->parts_off & ~effects[found].parts : style->parts_off | effects[found].parts;
}

/* `hour` is "day", "dusk" or "night". `split` is the share of the width that shows the cut-out. */
EMSCRIPTEN_KEEPALIVE void demo_set_look(const char *hour, float split, bool calm)
{
    shown.style.night = strcmp(hour, "night") == 0;
    shown.scene.at_dusk = strcmp(hour, "dusk") == 0;
    shown.style.split = split;
    shown.style.calm = calm;
}

EMSCRIPTEN_KEEPALIVE void demo_set_weather(float wind_speed, int wind_degrees, float rain)
{
    weather *sky = &shown.scene.weather;
    sky->wind_speed = wind_speed;
    sky->wind_degrees = wind_degrees;
    sky->rain = rain;
    stage_apply_weather(&shown.scene);
}

/* Radians; a factor of the distance to the target; and shares of that distance, along the ground. */
EMSCRIPTEN_KEEPALIVE void demo_move_camera(float yaw, float pitch, float zoom, float right, float forward)
{
    const float lowest_eye = 0.8f; /* just above the ground */
    pose *camera = &shown.style.camera;
    camera_turn(camera, shown.scene.type != &scene_indoors, yaw, pitch); /* an orbit would leave the room */
    camera_zoom(camera, zoom);
    camera_slide(camera, right, forward);
    camera->eye[1] = fmaxf(camera->eye[1], lowest_eye);
}

/* At 0 to 1 across and down the picture. */
EMSCRIPTEN_KEEPALIVE void demo_click(float across, float down, bool secondary)
{
    showing_click(&shown, (float[2]){across, down}, secondary);
}

/* One of the scene's own keys. */
EMSCRIPTEN_KEEPALIVE void demo_press(const char *key)
{
    (void)showing_press(&shown, key[0]);
}

/* Moves the clock on and draws. Returns the number of fires in view. */
EMSCRIPTEN_KEEPALIVE uint32_t demo_draw(double seconds, int width, int height)
{
    shown.style.time += seconds;
    showing_draw(&shown, width, height);
    framebuffer_copy(&shown.host.picture, 0);
    return ffl_renderer_stats(shown.fire).fires;
}
