#include "render/atlas.h"

/* On shelves, most mip levels first: that leaves each sheet on whole texels at all of its levels. Free
   slots have no levels, and take no room. Returns the height. */
static int64_t ffl__atlas_pack(const ffl_world *world, int32_t levels, int32_t width, ffl_rect *places)
{
    int32_t x = 0;
    int64_t shelf = 0;
    int64_t height = 0;
    for (; levels > 0; levels--) {
        for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
            const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
            if (sheet->levels != levels)
                continue;
            if (x + sheet->width > width) {
                x = 0;
                shelf = height;
            }
            const ffl_rect place = {x, (int32_t)shelf, sheet->width, sheet->height};
            places[i] = place;
            x += sheet->width;
            if (shelf + sheet->height > height)
                height = shelf + sheet->height;
        }
    }
    return height;
}

static void ffl__atlas_upload(const ffl__gl *gl, const ffl_world *world, int32_t levels, ffl__atlas *atlas)
{
    const ffl_rect *places = (const ffl_rect *)atlas->places.items;
    for (int plane = 0; plane < FFL__PLANE_COUNT; plane++) {
        ffl__gl_texture_renew(gl, &atlas->planes[plane], FFL__GL_RGBA8, levels, atlas->width, atlas->height);
        if (plane == FFL__PLANE_ART)
            gl->TextureParameteri(atlas->planes[plane], FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_NEAREST);
        /* A card seen exactly edge on can read anywhere, so the room between sheets is empty too. */
        for (int32_t level = 0; level < levels; level++)
            gl->ClearTexSubImage(atlas->planes[plane], level, 0, 0, 0, atlas->width >> level,
                                 atlas->height >> level, 1, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE, NULL);
        for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
            const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
            for (int32_t level = 0; level < sheet->levels; level++)
                gl->TextureSubImage2D(atlas->planes[plane], level, places[i].x >> level, places[i].y >> level,
                                      sheet->width >> level, sheet->height >> level, FFL__GL_RGBA,
                                      FFL__GL_UNSIGNED_BYTE, ffl__sheet_plane(sheet, level, plane));
        }
    }
}

ffl_result ffl__atlas_update(const ffl__gl *gl, const ffl_world *world, ffl__atlas *atlas)
{
    if (atlas->revision == world->material_revision)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &atlas->places, ffl__pool_end(&world->materials),
                                sizeof(ffl_rect)));
    int32_t levels = 1;
    int32_t width = 1;
    double area = 0;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
        const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
        levels = ffl__max_int(levels, sheet->levels);
        width = ffl__max_int(width, sheet->width);
        area += (double)sheet->width * sheet->height;
    }
    const int32_t limit = ffl__gl_integer(gl, FFL__GL_MAX_TEXTURE_SIZE);
    const int32_t step = 1 << (levels - 1);
    width = ffl__divide_up((int32_t)fmin(fmax(width, sqrt(area)), limit), step) * step;
    int64_t height = ffl__atlas_pack(world, levels, width, (ffl_rect *)atlas->places.items);
    if (height > limit) {
        width = limit;
        height = ffl__atlas_pack(world, levels, width, (ffl_rect *)atlas->places.items);
    }
    if (height > limit)
        return FFL__FAIL(
            &world->hooks, FFL_ERROR_LIMIT,
            "the materials' %.0f baked texels do not fit the driver's largest texture, %d a side", area,
            (int)limit);
    atlas->width = width;
    atlas->height = ffl__divide_up((int32_t)height, step) * step;
    ffl__atlas_upload(gl, world, levels, atlas);
    atlas->revision = world->material_revision;
    return FFL_OK;
}
