#include "sandbox/terrain.h"

#include "common/report.h"
#include "sandbox/generate.h"

#include <stdlib.h>

static void survey(column *part, spot at)
{
    int roof = 0;
    int shade = 0;
    for (at.y = HEIGHT - 1; at.y > 0 && !(roof && shade); at.y--) {
        const block kind = (block)part->blocks[node_index(at)];
        if (!roof && block_is(kind, IS_ROOF))
            roof = at.y;
        if (!shade && block_is(kind, IS_SOLID) && !block_is(kind, IS_CLEAR))
            shade = at.y + 1;
    }
    part->roofs[floor_index(at)] = (uint8_t)roof;
    part->shades[floor_index(at)] = (uint8_t)shade;
}

/* A face depends on the nodes that touch it, which may be in the next column. */
static void remesh_around(const terrain *land, spot at, int distance)
{
    for (int i = 0; i < 9; i++) {
        column *near = terrain_column(land, spot_plus(at, (i % 3 - 1) * distance, 0, (i / 3 - 1) * distance));
        if (near)
            near->needs_mesh = true;
    }
}

static parked *find_parked(const terrain *land, int x, int z)
{
    for (size_t i = 0; i < land->parked_count; i++)
        if (land->parked[i].x == x && land->parked[i].z == z)
            return &land->parked[i];
    return NULL;
}

parked *terrain_parking(terrain *land, int x, int z)
{
    parked *kept = find_parked(land, x, z);
    if (kept)
        return kept;
    land->parked = grow(land->parked, land->parked_count, sizeof *land->parked);
    land->parked[land->parked_count] = (parked){.x = x, .z = z};
    return &land->parked[land->parked_count++];
}

archive terrain_changes(const terrain *land, const column *part)
{
    column *fresh = generate_column(land->seed, part->x, part->z);
    archive changes = {0};
    for (int i = 0; i < COLUMN_NODES; i++)
        if (part->blocks[i] != fresh->blocks[i] || part->wear[i])
            archive_append(&changes,
                           (uint8_t[]){(uint8_t)i, (uint8_t)(i >> 8), part->blocks[i], part->wear[i]}, 4);
    free(fresh);
    return changes;
}

static void apply_changes(column *part, const archive *changes)
{
    for (size_t i = 0; i + 4 <= changes->size; i += 4) {
        const uint8_t *change = changes->bytes + i;
        const int index = change[0] | change[1] << 8;
        if (index < COLUMN_NODES && change[2] < BLOCK_COUNT) {
            part->blocks[index] = change[2];
            part->wear[index] = change[3];
        }
    }
    part->changed = true;
}

column *terrain_load(terrain *land, int x, int z, archive *fire)
{
    column *part = generate_column(land->seed, x, z);
    parked *kept = find_parked(land, x, z);
    *fire = kept ? kept->fire : (archive){0};
    if (kept) {
        apply_changes(part, &kept->changes);
        archive_free(&kept->changes);
        *kept = land->parked[--land->parked_count];
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        survey(part, (spot){i % SIDE, 0, i / SIDE});
    part->needs_upload = true;
    land->slots[slot_of(x, z)] = part;
    remesh_around(land, (spot){x, 0, z}, SIDE);
    return part;
}

void terrain_unload(terrain *land, column *part, archive fire)
{
    if (part->changed)
        *terrain_parking(land, part->x, part->z) =
            (parked){part->x, part->z, terrain_changes(land, part), fire};
    else
        archive_free(&fire);
    land->slots[slot_of(part->x, part->z)] = NULL;
    free(part);
}

void terrain_free(terrain *land)
{
    for (size_t i = 0; i < COUNT_OF(land->slots); i++)
        free(land->slots[i]);
    for (size_t i = 0; i < land->parked_count; i++) {
        archive_free(&land->parked[i].changes);
        archive_free(&land->parked[i].fire);
    }
    free(land->parked);
    *land = (terrain){0};
}

void column_set_glow(column *part, spot at, float glow)
{
    part->glow[node_index(at)] = (uint8_t)(255 * glow);
    part->changed = part->needs_upload = true;
}

void column_set_wear(column *part, spot at, int wear)
{
    part->wear[node_index(at)] = (uint8_t)(wear > 255 ? 255 : wear < 0 ? 0 : wear);
    part->changed = part->needs_upload = true;
}

void terrain_set(terrain *land, column *part, spot at, block kind)
{
    part->blocks[node_index(at)] = (uint8_t)kind;
    column_set_wear(part, at, 0);
    survey(part, at);
    remesh_around(land, at, 1);
}

spot terrain_ground(const terrain *land, spot at)
{
    while (at.y > 0 && !block_is(terrain_block(land, at), IS_SOLID | IS_ROOF))
        at.y--;
    return at;
}
