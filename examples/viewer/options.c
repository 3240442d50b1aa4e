#include "viewer/options.h"

#include "common/flags.h"
#include "common/report.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *const quality_names[5] = {"high", "medium", "low", "lowest", NULL};

static const char usage[] =
    "[PACK | IMAGE.png] [flags]\n"
    "Shows a pack's flames, or the built-in ones. In the window, H lists the keys.\n"
    "An image is a strip of frames, played as IMAGE.png.mcmeta says if there is one.\n\n"
    "  --scene NAME      gallery (default), single, field, water, forest, courtyard, kinds, mane,\n"
    "                    indoors, blaze, village or strip (default for an image)\n"
    "  --node NAME       the node or entity that the scene shows\n"
    "  --press KEYS[@T]  presses the scene's own keys at T seconds; default 0\n"
    "  --click X,Y[@T]   clicks, at 0 to 1 across and down the picture; so does --right-click\n"
    "  --time SECONDS    pins the clock\n"
    "  --shot OUT.png    saves one frame, with no window, and exits\n"
    "  --frames N        with --shot: N frames at 30 a second, as OUT_0000.png and on\n"
    "  --size WxH        default 1280x720\n"
    "  --off LIST        any of flame, halo, shimmer, flicker, embers, smoke, light, with commas\n"
    "  --cutout          the plain alpha-tested look\n"
    "  --split           the cut-out on the left, fireflame on the right\n"
    "  --night\n"
    "  --calm            steady light and flames, for those sensitive to flicker\n"
    "  --full-flicker    light that flickers as deeply as its flame, and so may flash\n"
    "  --quality TIER    lowest, low, medium or high (default)\n"
    "  --budget MS       the GPU time that fire may take before it sheds detail\n"
    "  --target FORMAT   rgba16f (default), or rgba8 as a host without HDR has\n"
    "  --samples N       multisampling; default 1\n"
    "  --gl VERSION      4.5, 3.3 or es3; default the best there is\n"
    "  --eye X,Y,Z       moves the camera\n"
    "  --look-at X,Y,Z   turns it\n"
    "  --rule art|name   which rule picks the flames; art, the default, finds torches too\n"
    "  --help, --version\n";

enum {
    SCENE = FIRST_OWN_FLAG,
    NODE,
    PRESS,
    CLICK,
    RIGHT_CLICK,
    BUDGET,
    TIME,
    SHOT,
    FRAMES,
    SIZE,
    OFF,
    CUTOUT,
    SPLIT,
    NIGHT,
    CALM,
    FULL_FLICKER,
    QUALITY,
    TARGET,
    SAMPLES,
    OPENGL,
    EYE,
    LOOK_AT,
    RULE
};

static void turn_parts_off(char *list, look *style)
{
    /* The first six are in the order of the FFL_PART_ bits. */
    static const char *const parts[] = {"flame",  "halo",  "shimmer", "flicker",
                                        "embers", "smoke", "light",   NULL};
    char *rest = NULL;
    for (const char *name = strtok_r(list, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest)) {
        const int part = parse_choice("--off", name, parts);
        style->parts_off |= part < 6 ? 1U << part : FFL_PART_LIGHT;
    }
}

/* Cuts "@T" off the text. */
static double take_time(const char *flag, char *text)
{
    char *at = strchr(text, '@');
    if (!at)
        return 0;
    *at = 0;
    return parse_number(flag, at + 1);
}

static void add_input(options *chosen, scripted_input input)
{
    if (chosen->input_count == MOST_INPUTS)
        fail(EXIT_BAD_USAGE, "--press and --click take at most %d keys and clicks", MOST_INPUTS);
    int place = chosen->input_count++;
    for (; place > 0 && chosen->inputs[place - 1].time > input.time; place--)
        chosen->inputs[place] = chosen->inputs[place - 1];
    chosen->inputs[place] = input;
}

static void add_presses(char *text, options *chosen)
{
    const double time = take_time("--press", text);
    for (const char *key = text; *key; key++)
        add_input(chosen, (scripted_input){.time = time, .key = (char)toupper((unsigned char)*key)});
}

static void add_click(char *text, bool secondary, options *chosen)
{
    const char *flag = secondary ? "--right-click" : "--click";
    const double time = take_time(flag, text);
    char *comma = strchr(text, ',');
    if (!comma)
        fail(EXIT_BAD_USAGE, "%s takes X,Y, not '%s'", flag, text);
    *comma = 0;
    const double x = parse_number(flag, text);
    const double y = parse_number(flag, comma + 1);
    if (x < 0 || x > 1 || y < 0 || y > 1)
        fail(EXIT_BAD_USAGE, "%s takes places from 0 to 1, not '%s,%s'", flag, text, comma + 1);
    add_input(chosen, (scripted_input){.time = time, .secondary = secondary, .place = {(float)x, (float)y}});
}

static void apply_flag(int flag, char *value, options *chosen)
{
    static const char *const formats[] = {"rgba16f", "rgba8", NULL};
    look *style = &chosen->style;
    switch (flag) {
    case SCENE:
        chosen->scene = scene_named("--scene", value);
        break;
    case PRESS:
        add_presses(value, chosen);
        break;
    case CLICK:
    case RIGHT_CLICK:
        add_click(value, flag == RIGHT_CLICK, chosen);
        break;
    case BUDGET:
        if (!(parse_number("--budget", value) > 0) || parse_number("--budget", value) > 1000)
            fail(EXIT_BAD_USAGE, "--budget takes milliseconds above 0 and up to 1000, not '%s'", value);
        style->gpu_budget_ms = (float)parse_number("--budget", value);
        break;
    case NODE:
        chosen->node = value;
        break;
    case TIME:
        style->time = parse_number("--time", value);
        chosen->time_pinned = true;
        break;
    case SHOT:
        chosen->shot = value;
        break;
    case FRAMES:
        chosen->frames = parse_count("--frames", value, 9999);
        break;
    case SIZE:
        parse_size(value, &chosen->width, &chosen->height);
        break;
    case OFF:
        turn_parts_off(value, style);
        break;
    case CUTOUT:
        style->cutout = true;
        break;
    case SPLIT:
        style->split = 0.5f;
        break;
    case CALM:
        style->calm = true;
        break;
    case FULL_FLICKER:
        style->full_flicker = true;
        break;
    case NIGHT:
        style->night = true;
        break;
    case QUALITY:
        style->quality = (ffl_quality)parse_choice("--quality", value, quality_names);
        break;
    case TARGET:
        style->eight_bit = parse_choice("--target", value, formats) == 1;
        break;
    case SAMPLES:
        style->samples = parse_count("--samples", value, 32);
        break;
    case OPENGL:
        chosen->gl = parse_gl_flag(value);
        break;
    case EYE:
        parse_point("--eye", value, style->camera.eye);
        chosen->has_eye = true;
        break;
    case LOOK_AT:
        parse_point("--look-at", value, style->camera.target);
        chosen->has_target = true;
        break;
    default:
        chosen->rule = parse_rule_flag(value);
    }
}

options parse_options(int argc, char **argv)
{
    static const struct option flags[] = {{"scene", required_argument, NULL, SCENE},
                                          {"node", required_argument, NULL, NODE},
                                          {"press", required_argument, NULL, PRESS},
                                          {"click", required_argument, NULL, CLICK},
                                          {"right-click", required_argument, NULL, RIGHT_CLICK},
                                          {"budget", required_argument, NULL, BUDGET},
                                          {"time", required_argument, NULL, TIME},
                                          {"shot", required_argument, NULL, SHOT},
                                          {"frames", required_argument, NULL, FRAMES},
                                          {"size", required_argument, NULL, SIZE},
                                          {"off", required_argument, NULL, OFF},
                                          {"cutout", no_argument, NULL, CUTOUT},
                                          {"split", no_argument, NULL, SPLIT},
                                          {"calm", no_argument, NULL, CALM},
                                          {"full-flicker", no_argument, NULL, FULL_FLICKER},
                                          {"night", no_argument, NULL, NIGHT},
                                          {"quality", required_argument, NULL, QUALITY},
                                          {"target", required_argument, NULL, TARGET},
                                          {"samples", required_argument, NULL, SAMPLES},
                                          {"gl", required_argument, NULL, OPENGL},
                                          {"eye", required_argument, NULL, EYE},
                                          {"look-at", required_argument, NULL, LOOK_AT},
                                          {"rule", required_argument, NULL, RULE},
                                          COMMON_FLAGS};
    options chosen = {.rule = RULE_ART, .width = 1280, .height = 720, .style = {.samples = 1}};
    for (int flag = 0; (flag = next_flag(argc, argv, flags, "fireflame-view", usage)) != -1;)
        apply_flag(flag, optarg, &chosen);
    chosen.pack_folder = optional_argument_left(argc, argv);
    if (chosen.frames && !chosen.shot)
        fail(EXIT_BAD_USAGE, "--frames needs --shot");
    return chosen;
}

pose starting_pose(const options *chosen, const stage *scene)
{
    pose camera = scene->camera;
    if (chosen->has_eye)
        memcpy(camera.eye, chosen->style.camera.eye, sizeof camera.eye);
    if (chosen->has_target)
        memcpy(camera.target, chosen->style.camera.target, sizeof camera.target);
    if (fabsf(camera.eye[0] - camera.target[0]) + fabsf(camera.eye[1] - camera.target[1]) +
            fabsf(camera.eye[2] - camera.target[2]) <
        1e-3f)
        fail(EXIT_BAD_USAGE, "--eye and --look-at are the same point");
    return camera;
}
