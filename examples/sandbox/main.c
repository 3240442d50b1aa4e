#include "common/flags.h"
#include "common/report.h"
#include "common/workers.h"
#include "sandbox/modes.h"

#include <limits.h>
#include <unistd.h>

static const char usage[] =
    "[PACK] [options]\n"
    "A small voxel game in which things burn. PACK lends it a real game's art and flammability.\n"
    "\n"
    "  --world FOLDER  where it saves; in a window, sandbox-world unless given\n"
    "  --seed N        of a new world (1)\n"
    "  --range N       columns of 16 nodes loaded on each side, 1 to 7 (6)\n"
    "  --threads N     for meshing and for the spread (the processors, up to 8)\n"
    "  --size WxH      of the window or the pictures (1280x720)\n"
    "  --script FILE   replays the file's commands with no window\n"
    "  --shot OUT.png  saves one frame with no window, after the script if there is one\n"
    "  --help, --version\n"
    "\n"
    "A script has a command a line; # starts a comment. Angles are in degrees.\n"
    "  press KEY, hold KEY, release KEY   w a s d space shift ctrl left right up down dig use f n r g h 1-9\n"
    "  look YAW PITCH, aim X Y Z, turn DEGREES, go X Y Z, sheep NUMBER X Y Z\n"
    "  hour HOUR, wind X Z, rain AMOUNT\n"
    "  wait SECONDS, play SECONDS RATE, film STEM SECONDS RATE, shot FILE\n"
    "  state LABEL, node X Y Z, save, load, repeat COUNT, end\n";

static options parse_options(int argc, char **argv)
{
    enum {
        WORLD = FIRST_OWN_FLAG,
        SEED,
        RANGE,
        THREADS,
        SIZE,
        SCRIPT,
        SHOT
    };
    static const struct option flags[] = {
        {"world", required_argument, NULL, WORLD}, {"seed", required_argument, NULL, SEED},
        {"range", required_argument, NULL, RANGE}, {"threads", required_argument, NULL, THREADS},
        {"size", required_argument, NULL, SIZE},   {"script", required_argument, NULL, SCRIPT},
        {"shot", required_argument, NULL, SHOT},   COMMON_FLAGS};
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    options given = {.chosen = {.seed = 1, .range = 6},
                     .width = 1280,
                     .height = 720,
                     .threads = processors < 1   ? 1
                                : processors > 8 ? 8
                                                 : (int)processors};
    for (int flag; (flag = next_flag(argc, argv, flags, "fireflame-sandbox", usage)) != -1;) {
        if (flag == WORLD)
            given.chosen.folder = optarg;
        else if (flag == SEED)
            given.chosen.seed = parse_count("--seed", optarg, INT_MAX);
        else if (flag == RANGE)
            given.chosen.range = parse_count("--range", optarg, MOST_RANGE);
        else if (flag == THREADS)
            given.threads = parse_count("--threads", optarg, MOST_WORKERS);
        else if (flag == SIZE)
            parse_size(optarg, &given.width, &given.height);
        else
            *(flag == SCRIPT ? &given.script_path : &given.shot) = optarg;
    }
    if (given.chosen.folder && !given.chosen.folder[0])
        fail(EXIT_BAD_USAGE, "--world takes a folder, not ''");
    given.pack_folder = optional_argument_left(argc, argv);
    return given;
}

int main(int argc, char **argv)
{
    options given = parse_options(argc, argv);
    const bool in_window = !given.script_path && !given.shot;
    if (in_window && !given.chosen.folder)
        given.chosen.folder = "sandbox-world";
    script inputs = given.script_path ? script_read(given.script_path) : (script){0};
    art *looks = art_new(given.pack_folder);
    given.chosen.workers = workers_start(given.threads);
    const int status = in_window ? run_window(looks, &given) : run_script(looks, &given, &inputs);
    workers_stop(given.chosen.workers);
    art_free(looks);
    script_free(&inputs);
    return status;
}
