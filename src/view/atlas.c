/* Finds each sheet its place, and packs the atlas again when one does not fit. */
#include "view/atlas.h"

#include "view/view_api.h"

#define FFL__ATLAS_HEADROOM 1.25 /* so that most new sheets move nothing */

static int32_t ffl__round_up(int32_t value, int32_t levels)
{
    const int32_t step = 1 << (levels - 1);
    return ffl__divide_up(value, step) * step;
}

/* On whole texels at all of its levels. Empty if there is no room. */
static ffl_rect ffl__shelve(const ffl__sheet *sheet, ffl__shelves *shelves)
{
    const ffl_rect nowhere = {0, 0, 0, 0};
    const bool starts_shelf = ffl__round_up(shelves->x, sheet->levels) + sheet->width > shelves->width;
    const int32_t top = starts_shelf ? shelves->bottom : shelves->top;
    const ffl_rect rect = {starts_shelf ? 0 : ffl__round_up(shelves->x, sheet->levels),
                           ffl__round_up(top, sheet->levels), sheet->width, sheet->height};
    if (sheet->levels > shelves->levels || rect.width > shelves->width ||
        rect.y + rect.height > shelves->height)
        return nowhere;
    shelves->x = rect.x + rect.width;
    shelves->top = top;
    shelves->bottom = ffl__max_int(shelves->bottom, rect.y + rect.height);
    return rect;
}

/* Those that have a place go first, so that only a newcomer is lost; then by levels, which wastes least.
   Free slots have no levels. Returns whether all that are not too large by themselves fit. */
static bool ffl__atlas_pack(const ffl_world *world, const ffl__atlas *atlas, ffl__shelves *shelves,
                            ffl_rect *rects)
{
    bool all_fit = true;
    shelves->x = shelves->top = shelves->bottom = 0;
    for (int32_t turn = 0; turn < 2 * shelves->levels; turn++) {
        for (uint32_t i = 0; i < atlas->places.count; i++) {
            const ffl__sheet *sheet = &ffl__art_at(world, i)->sheet;
            if (sheet->levels != shelves->levels - turn % shelves->levels ||
                (ffl__atlas_place_at(atlas, i)->rect.width > 0) != (turn < shelves->levels))
                continue;
            rects[i] = ffl__shelve(sheet, shelves);
            all_fit = all_fit &&
                      (rects[i].width > 0 || ffl__max_int(sheet->width, sheet->height) > shelves->height);
        }
    }
    return all_fit;
}

static ffl__shelves ffl__atlas_plan(const ffl_world *world, const ffl__atlas *atlas, int32_t limit,
                                    ffl_rect *rects)
{
    ffl__shelves shelves = {1, limit, 1, 0, 0, 0};
    double area = 0;
    for (uint32_t i = 0; i < atlas->places.count; i++) {
        const ffl__sheet *sheet = &ffl__art_at(world, i)->sheet;
        if (ffl__max_int(sheet->width, sheet->height) > limit)
            continue;
        shelves.levels = ffl__max_int(shelves.levels, sheet->levels);
        shelves.width = ffl__max_int(shelves.width, sheet->width);
        area += (double)sheet->width * sheet->height;
    }
    shelves.width = ffl__round_up((int32_t)fmin(fmax(shelves.width, sqrt(area)), limit), shelves.levels);
    if (!ffl__atlas_pack(world, atlas, &shelves, rects)) {
        shelves.width = limit;
        if (!ffl__atlas_pack(world, atlas, &shelves, rects))
            return shelves;
    }
    shelves.height =
        ffl__round_up((int32_t)fmin(FFL__ATLAS_HEADROOM * shelves.bottom + 1, limit), shelves.levels);
    return shelves;
}

/* Uploads a sheet to its place, or else moves it there from `from` in the old image. */
static void ffl__atlas_fill(ffl__commands *commands, const ffl__atlas *atlas, const ffl__sheet *sheet,
                            ffl_rect to, uint32_t old_image, ffl_rect from)
{
    for (int32_t level = 0; level < sheet->levels; level++) {
        const ffl_rect area = {to.x >> level, to.y >> level, to.width >> level, to.height >> level};
        ffl__texels texels = ffl__texels_at(atlas->image, level, area);
        texels.from_image = old_image;
        texels.from_x = from.x >> level;
        texels.from_y = from.y >> level;
        texels.bytes = old_image ? NULL : ffl__sheet_level(sheet, level);
        ffl__add_texels(commands, old_image ? FFL__MOVE_TEXELS : FFL__UPLOAD_TEXELS, &texels);
    }
}

static ffl_result ffl__atlas_repack(const ffl_world *world, const ffl__setup *setup, ffl__commands *commands,
                                    ffl__atlas *atlas)
{
    ffl_rect *rects = (ffl_rect *)ffl__allocate(&world->hooks, atlas->places.count, sizeof *rects);
    if (!rects)
        return FFL_ERROR_OUT_OF_MEMORY;
    atlas->shelves = ffl__atlas_plan(world, atlas, setup->device.max_image_size, rects);
    atlas->has_holes = false;
    ffl__image image = ffl__blank_image(FFL__RGBA8, atlas->shelves.width, atlas->shelves.height);
    image.levels = atlas->shelves.levels;
    const uint32_t old_image = atlas->image;
    ffl__image_drop(commands, &atlas->image);
    atlas->image = ffl__image_add(commands, image);
    for (uint32_t i = 0; i < atlas->places.count; i++) {
        const ffl__art *art = ffl__art_at(world, i);
        ffl__atlas_place *place = ffl__atlas_place_at(atlas, i);
        if ((place->rect.width > 0) != (rects[i].width > 0))
            place->revision = 0; /* to be uploaded, or reported */
        else if (rects[i].width > 0 && place->revision == art->revision)
            ffl__atlas_fill(commands, atlas, &art->sheet, rects[i], old_image, place->rect);
        place->rect = rects[i];
    }
    ffl__release(&world->hooks, rects);
    return FFL_OK;
}

/* Gives changed sheets the places that are free. Returns whether packing again would give more. */
static bool ffl__atlas_place_changes(const ffl_world *world, int32_t limit, ffl__atlas *atlas)
{
    bool is_any_out = false;
    bool is_any_new_out = false;
    for (uint32_t i = 0; i < atlas->places.count; i++) {
        const ffl__art *art = ffl__art_at(world, i);
        const ffl__sheet *sheet = &art->sheet;
        ffl__atlas_place *place = ffl__atlas_place_at(atlas, i);
        const bool changed = place->revision != art->revision;
        if (changed && (sheet->width != place->rect.width || sheet->height != place->rect.height ||
                        sheet->levels != place->levels)) {
            atlas->has_holes = atlas->has_holes || place->rect.width > 0;
            memset(place, 0, sizeof *place);
            place->levels = sheet->levels;
            if (sheet->levels > 0)
                place->rect = ffl__shelve(sheet, &atlas->shelves);
        }
        const bool is_out =
            sheet->levels > 0 && place->rect.width == 0 && ffl__max_int(sheet->width, sheet->height) <= limit;
        is_any_out = is_any_out || is_out;
        is_any_new_out = is_any_new_out || (is_out && changed);
    }
    const bool can_grow = atlas->shelves.width < limit || atlas->shelves.height < limit;
    return (is_any_new_out && can_grow) || (is_any_out && atlas->has_holes);
}

ffl_result ffl__atlas_update(const ffl_world *world, const ffl__setup *setup, ffl__commands *commands,
                             ffl__atlas *atlas)
{
    const int32_t limit = setup->device.max_image_size;
    FFL__TRY(ffl__array_reserve(&world->hooks, &atlas->places, ffl__pool_end(&world->arts),
                                sizeof(ffl__atlas_place)));
    atlas->places.count = ffl__pool_end(&world->arts);
    if (ffl__atlas_place_changes(world, limit, atlas))
        FFL__TRY(ffl__atlas_repack(world, setup, commands, atlas));
    for (uint32_t i = 0; i < atlas->places.count; i++) {
        const ffl__art *art = ffl__art_at(world, i);
        ffl__atlas_place *place = ffl__atlas_place_at(atlas, i);
        if (place->revision == art->revision)
            continue;
        place->revision = art->revision;
        if (place->rect.width > 0)
            ffl__atlas_fill(commands, atlas, &art->sheet, place->rect, FFL__NO_IMAGE, place->rect);
        else if (art->sheet.levels > 0)
            ffl__log(&world->hooks, FFL_OK,
                     "the material made from a %d by %d image is not drawn: its %d by %d baked texels find "
                     "no room "
                     "in the driver's largest texture, %d a side",
                     (int)art->image_width, (int)art->image_height, (int)art->sheet.width,
                     (int)art->sheet.height, (int)limit);
    }
    return FFL_OK;
}
