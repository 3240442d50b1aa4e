/* Finds separate flames by flood fill, and gives each spark to one of them. */
#include "art/flames.h"

#include "core/maths.h"

#include <string.h>

#define FFL__UNSORTED_TEXEL (-1)
/* Sparks look for their flame among this many, which keeps noise from taking quadratic time. */
#define FFL__MAX_SPARK_OWNERS 256

static ffl__flame_patch ffl__flood_patch(ffl__flames *flames, int32_t start, int32_t *stack)
{
    const int32_t index = (int32_t)flames->patches.count;
    ffl__flame_patch patch = {flames->width, flames->height, -1, -1, index, 0};
    int32_t waiting = 0;
    stack[waiting++] = start;
    flames->patch_at[start] = index + 1;
    while (waiting > 0) {
        const int32_t x = stack[--waiting] % flames->width;
        const int32_t y = stack[waiting] / flames->width;
        patch.left = ffl__min_int(patch.left, x);
        patch.right = ffl__max_int(patch.right, x);
        patch.top = ffl__min_int(patch.top, y);
        patch.bottom = ffl__max_int(patch.bottom, y);
        for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, flames->height - 1); row++) {
            for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, flames->width - 1);
                 column++) {
                const int32_t neighbour = row * flames->width + column;
                if (flames->patch_at[neighbour] == FFL__UNSORTED_TEXEL) {
                    flames->patch_at[neighbour] = index + 1;
                    stack[waiting++] = neighbour;
                }
            }
        }
    }
    return patch;
}

static int32_t ffl__patch_height(const ffl__flame_patch *patch)
{
    return patch->bottom - patch->top + 1;
}

/* Sparks rise, so a flame below one is a likelier source than a flame as near above it. */
static int32_t ffl__spark_distance(const ffl__flame_patch *spark, const ffl__flame_patch *flame)
{
    const int32_t aside =
        ffl__max_int(ffl__max_int(flame->left - spark->right, spark->left - flame->right), 0);
    return aside + ffl__max_int(flame->top - spark->bottom, 0) +
           8 * ffl__max_int(spark->top - flame->bottom, 0);
}

/* A patch under a third as tall as the tallest is a spark, with no hot foot of its own. */
static void ffl__adopt_sparks(ffl__flame_patch *patches, int32_t count, int32_t tallest)
{
    int32_t owners[FFL__MAX_SPARK_OWNERS];
    int32_t owner_count = 0;
    for (int32_t i = 0; i < count && owner_count < FFL__MAX_SPARK_OWNERS; i++)
        if (3 * ffl__patch_height(&patches[i]) >= tallest)
            owners[owner_count++] = i;
    for (int32_t i = 0; i < count; i++) {
        if (3 * ffl__patch_height(&patches[i]) >= tallest)
            continue;
        int32_t nearest = INT32_MAX;
        for (int32_t owner = 0; owner < owner_count; owner++) {
            const int32_t distance = ffl__spark_distance(&patches[i], &patches[owners[owner]]);
            if (distance < nearest) {
                nearest = distance;
                patches[i].flame = owners[owner];
            }
        }
    }
}

static ffl_result ffl__flood_patches(const ffl_hooks *hooks, ffl__flames *flames, int32_t *stack)
{
    for (int32_t i = 0; i < flames->width * flames->height; i++) {
        if (flames->patch_at[i] != FFL__UNSORTED_TEXEL)
            continue;
        FFL__TRY(
            ffl__array_reserve(hooks, &flames->patches, flames->patches.count + 1, sizeof(ffl__flame_patch)));
        const ffl__flame_patch patch = ffl__flood_patch(flames, i, stack);
        ((ffl__flame_patch *)flames->patches.items)[flames->patches.count++] = patch;
        flames->tallest = ffl__max_int(flames->tallest, ffl__patch_height(&patch));
    }
    ffl__adopt_sparks((ffl__flame_patch *)flames->patches.items, (int32_t)flames->patches.count,
                      flames->tallest);
    return FFL_OK;
}

ffl_result ffl__flames_find(const ffl_hooks *hooks, const ffl__source *source, int32_t width, int32_t height,
                            ffl__texel *scratch, ffl__flames *flames)
{
    const size_t texels = (size_t)width * (size_t)height;
    memset(flames, 0, sizeof *flames);
    flames->width = width;
    flames->height = height;
    flames->patch_at =
        (int32_t *)ffl__allocate(hooks, 2 * texels, sizeof(int32_t)); /* and the flood's stack */
    if (!flames->patch_at)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (int32_t frame = 0; frame < source->layout.frame_count; frame++) {
        ffl__source_frame(source, frame, width, height, scratch);
        for (size_t i = 0; i < texels; i++)
            if (scratch[i].alpha > 0)
                flames->patch_at[i] = FFL__UNSORTED_TEXEL;
    }
    return ffl__flood_patches(hooks, flames, flames->patch_at + texels);
}

void ffl__flames_release(const ffl_hooks *hooks, ffl__flames *flames)
{
    ffl__release(hooks, flames->patch_at);
    ffl__release(hooks, flames->patches.items);
}

void ffl__flames_measure(ffl__flames *flames, const ffl__texel *frame)
{
    ffl__flame_patch *patches = (ffl__flame_patch *)flames->patches.items;
    /* A frame that shows only a flame's tip still measures from the flame's real foot. */
    for (size_t i = 0; i < flames->patches.count; i++)
        patches[i].frame_top = patches[i].bottom;
    for (int32_t i = 0; i < flames->width * flames->height; i++) {
        if (frame[i].alpha > 0) {
            ffl__flame_patch *patch = &patches[flames->patch_at[i] - 1];
            patch->frame_top = ffl__min_int(patch->frame_top, i / flames->width);
        }
    }
}

float ffl__flames_height(const ffl__flames *flames, int32_t x, int32_t y)
{
    const ffl__flame_patch *patches = (const ffl__flame_patch *)flames->patches.items;
    const ffl__flame_patch *flame = &patches[patches[flames->patch_at[y * flames->width + x] - 1].flame];
    return ffl__clamp(((float)(flame->bottom - y) + 0.5f) / (float)(flame->bottom - flame->frame_top + 1), 0,
                      1);
}
