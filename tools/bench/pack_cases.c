/* What it costs to load definitions, and to find their flames. */
#include "bench/bench.h"
#include "common/report.h"
#include "pack/art_rule.h"
#include "pack/compose.h"
#include "pack/definitions.h"
#include "pack/tile_index.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OURS,
    BASELINE,
    LARGEST_GAME = 27103, /* nodes */
    TIMES = 10
};

typedef struct bytes {
    char *start;
    size_t size;
} bytes;

/* Cubes, and one torch in a hundred, each with a texture string of its own. */
static bytes made_up_game(int node_count)
{
    bytes text;
    FILE *file = open_memstream(&text.start, &text.size);
    if (!file)
        fail(EXIT_FAILURE, "out of memory");
    (void)fputs("{\"nodes\":[", file);
    for (int i = 0; i < node_count; i++) {
        (void)fprintf(file, "%s{\"name\":\"made:up_%d\",", i ? ",\n" : "", i);
        if (i % 100 == 0)
            (void)fprintf(file,
                          "\"drawtype\":\"plantlike\",\"light_source\":12,\"tiles\":[{\"name\":"
                          "\"torch.png^[multiply:#ff%04x\",\"animation\":{\"type\":\"vertical_frames\"}}]}",
                          0xFFFF - i / 100);
        else
            (void)fprintf(file, "\"tiles\":[\"top_%d.png\",\"side_%d.png\"]}", i, i);
    }
    (void)fputs("]}", file);
    if (fclose(file) != 0)
        fail(EXIT_FAILURE, "out of memory");
    return text;
}

/* The small games stay open together, so that both contenders ask the system for as much memory. */
static double time_loading(void *user, int contender, int round)
{
    (void)round;
    const bytes *text = (const bytes *)user + contender;
    const int count = contender == OURS ? 1 : TIMES;
    pack games[TIMES];
    char fault[PACK_FAULT_SIZE];
    const double start = bench_now_ms();
    for (int i = 0; i < count; i++) {
        if (!pack_parse(NULL, text->start, text->size, &games[i], fault))
            fail(EXIT_FAILURE, "the made-up game %s", fault);
        pack_apply_rule(&games[i], RULE_ART);
    }
    const double ms = bench_now_ms() - start;
    for (int i = 0; i < count; i++)
        pack_close(&games[i]);
    return ms;
}

static void run_load(bench *run)
{
    const int small = run->quick ? LARGEST_GAME / 10 : LARGEST_GAME;
    bytes texts[2] = {made_up_game(TIMES * small), made_up_game(small)};
    double ms[2];
    bench_contest(run, time_loading, texts, 2, ms);
    bench_report(run, ms[OURS], ms[BASELINE], "ten games of a tenth as many nodes");
    bench_figure(run, "nodes", TIMES * small);
    free(texts[OURS].start);
    free(texts[BASELINE].start);
}

typedef struct image_file {
    char *name;
    bytes encoded;
} image_file;

typedef struct candidate {
    const pack_tile *tile;
    bitmap image;
} candidate;

typedef struct classifying {
    pack game;
    ffl_node_def *defs; /* one for each list of tiles or overlays */
    size_t def_count;
    image_file *files;
    size_t file_count;
    candidate *candidates; /* each distinct tile whose pixels the rule reads */
    size_t candidate_count;
    int flame_count, may_burn_count;
} classifying;

static void keep_bytes(void *user, void *start, int size)
{
    bytes *encoded = user;
    *encoded = (bytes){memcpy(allocate((size_t)size, 1), start, (size_t)size), (size_t)size};
}

/* Loads as the pack does, and keeps each file's bytes for the baseline. */
static bool load_and_keep(const void *user, const char *owner, const char *name, bitmap *out)
{
    classifying *work = *(classifying *const *)user;
    if (!pack_load_texture(&work->game, owner, name, out))
        return false;
    for (size_t i = 0; i < work->file_count; i++)
        if (strcmp(work->files[i].name, name) == 0)
            return true;
    bytes encoded = {0};
    char path[PACK_PATH_SIZE];
    if (!work->game.folder)
        (void)stbi_write_png_to_func(keep_bytes, &encoded, out->width, out->height, 4, out->pixels, 0);
    else if (pack_path(&work->game, "textures", name, path))
        encoded.start = read_file(path, &encoded.size);
    if (encoded.start) {
        work->files = grow(work->files, work->file_count, sizeof *work->files);
        work->files[work->file_count++] =
            (image_file){memcpy(allocate(strlen(name) + 1, 1), name, strlen(name) + 1), encoded};
    }
    return true;
}

static void gather_candidates(classifying *work, const pack_node *node, const pack_tiles *tiles,
                              tile_index *index)
{
    const ffl_node_def def = node_def_of(node, tiles);
    if (tiles->count > 0) {
        work->defs = grow(work->defs, work->def_count, sizeof def);
        work->defs[work->def_count++] = def;
    }
    for (int i = 0; i < tiles->count; i++) {
        const pack_tile *tile = &tiles->tile[i];
        pack_tile judged = *tile;
        pack_judge_by_definition(&judged, &def);
        if (!(ffl_node_may_burn(&def) >> i & 1) ||
            tile_index_number(index, &judged, !node->blends_alpha, true) < work->candidate_count)
            continue;
        work->candidates = grow(work->candidates, work->candidate_count, sizeof *work->candidates);
        candidate *added = &work->candidates[work->candidate_count++];
        added->tile = tile;
        (void)compose_texture(node->name, tile->texture, load_and_keep, &work, &added->image);
    }
}

static void classify(classifying *work)
{
    work->flame_count = work->may_burn_count = 0;
    for (const ffl_node_def *def = work->defs; def < work->defs + work->def_count; def++)
        work->may_burn_count += ffl_node_may_burn(def) != 0;
    for (size_t i = 0; i < work->candidate_count; i++) {
        ffl_node_def def;
        const ffl_tile_desc desc = pack_tile_desc(work->candidates[i].tile, &work->candidates[i].image, &def);
        ffl_tile_parts parts;
        work->flame_count += ffl_tile_split(&desc, NULL, &parts) == FFL_OK && parts.verdict.is_flame;
        ffl_tile_release(&parts, NULL);
    }
}

static double time_classifying(void *user, int contender, int round)
{
    (void)round;
    classifying *work = user;
    const double start = bench_now_ms();
    if (contender == OURS)
        classify(work);
    for (size_t i = 0; contender == BASELINE && i < work->file_count; i++) {
        const bytes *file = &work->files[i].encoded;
        int size[2];
        stbi_image_free(stbi_load_from_memory((const stbi_uc *)file->start, (int)file->size, &size[0],
                                              &size[1], NULL, 4));
    }
    return bench_now_ms() - start;
}

static void run_classify(bench *run)
{
    classifying work = {.game = pack_open(run->pack_folder)};
    tile_index index = {0};
    for (const pack_node *node = work.game.nodes; node < work.game.nodes + work.game.node_count; node++) {
        gather_candidates(&work, node, &node->tiles, &index);
        gather_candidates(&work, node, &node->overlays, &index);
    }
    double ms[2];
    bench_contest(run, time_classifying, &work, 2, ms);
    bench_report(run, ms[OURS], ms[BASELINE],
                 "stb_image decoding, from memory, the images that the rule reads");
    bench_figure(run, "nodes", (double)work.game.node_count);
    bench_figure(run, "images", (double)work.file_count);
    bench_figure(run, "tile_lists_that_may_burn", work.may_burn_count);
    bench_figure(run, "distinct_flames", work.flame_count);
    for (size_t i = 0; i < work.file_count; i++) {
        free(work.files[i].name);
        free(work.files[i].encoded.start);
    }
    for (size_t i = 0; i < work.candidate_count; i++)
        bitmap_free(&work.candidates[i].image);
    free(work.files);
    free(work.defs);
    free(work.candidates);
    tile_index_free(&index);
    pack_close(&work.game);
}

const bench_case pack_cases[] = {{"pack-load", run_load, false}, {"classify", run_classify, false}, {0}};
