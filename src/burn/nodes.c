/* Keeps one placed fire in each open node that touches a burning cell. */
#include "burn/nodes.h"

#include "fires/fire.h"
#include "fires/lifecycle.h"
#include "spread/cells.h"
#include "spread/laws.h"

#define FFL__BURN_SOURCES 7 /* a cell across each face, and the node's own */
#define FFL__PLOT_SIDE 4
#define FFL__PLOT_NODES 64

/* Zeroed, it is unused. */
typedef struct ffl__burn_node {
    ffl_fire fire; /* stale once the host has removed it: the node then stays dark until its sources end */
    uint8_t levels[FFL__BURN_SOURCES]; /* in sixteenths, by the number of the burning cell's face */
    bool yields;                       /* another flame stands in for its own */
} ffl__burn_node;

/* A cube of nodes, so that the seven which a cell feeds take few searches. It lasts while any is used. */
typedef struct ffl__plot {
    ffl__slot slot;
    int32_t corner[3]; /* its lowest node */
    uint32_t used;
    ffl__burn_node nodes[FFL__PLOT_NODES]; /* by y, z and x */
} ffl__plot;

/* A node's position, and where it is kept. */
typedef struct ffl__burn_site {
    int32_t position[3], corner[3];
    uint32_t plot; /* FFL__NONE = there is none */
    uint32_t node;
} ffl__burn_site;

static ffl__plot *ffl__plot_at(const ffl_burn *burn, uint32_t index)
{
    return (ffl__plot *)ffl__pool_at(&burn->plots, index);
}

static uint32_t ffl__node_in_plot(const int32_t position[3])
{
    return ((uint32_t)position[1] & 3U) << 4 | ((uint32_t)position[2] & 3U) << 2 |
           ((uint32_t)position[0] & 3U);
}

static ffl__burn_site ffl__burn_site_at(const ffl_burn *burn, const int32_t position[3])
{
    ffl__burn_site site;
    for (int axis = 0; axis < 3; axis++) {
        site.position[axis] = position[axis];
        site.corner[axis] = position[axis] - (int32_t)((uint32_t)position[axis] % FFL__PLOT_SIDE);
    }
    site.plot = ffl__key_map_find(&burn->places, site.corner);
    site.node = ffl__node_in_plot(position);
    return site;
}

static ffl__burn_node *ffl__plot_nodes(const ffl_burn *burn, const int32_t corner[3])
{
    const uint32_t plot = ffl__key_map_find(&burn->places, corner);
    return plot == FFL__NONE ? NULL : ffl__plot_at(burn, plot)->nodes;
}

/* The nodes that a cell can feed, by its face; NULL where there is no plot. */
static void ffl__nodes_around(const ffl_burn *burn, const int32_t cell[3],
                              ffl__burn_node *nodes[FFL__BURN_SOURCES])
{
    static const int strides[3] = {1, 16, 4};
    const int own = (int)ffl__node_in_plot(cell);
    int32_t corner[3];
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = cell[axis] - (int32_t)((uint32_t)cell[axis] % FFL__PLOT_SIDE);
    ffl__burn_node *plot = ffl__plot_nodes(burn, corner);
    nodes[FFL__BURN_SOURCES - 1] = plot ? plot + own : NULL;
    for (int face = 0; face + 1 < FFL__BURN_SOURCES; face++) {
        const int axis = face >> 1, step = face & 1 ? 1 : -1;
        if ((uint32_t)(cell[axis] - corner[axis] + step) < FFL__PLOT_SIDE) {
            nodes[face] = plot ? plot + own + step * strides[axis] : NULL;
            continue;
        }
        corner[axis] += step * FFL__PLOT_SIDE;
        ffl__burn_node *next = ffl__plot_nodes(burn, corner);
        corner[axis] -= step * FFL__PLOT_SIDE;
        nodes[face] = next ? next + own - step * (FFL__PLOT_SIDE - 1) * strides[axis] : NULL;
    }
}

static ffl__burn_node ffl__burn_node_at(const ffl_burn *burn, const ffl__burn_site *site)
{
    const ffl__burn_node unused = {{0}, {0}, false};
    return site->plot == FFL__NONE ? unused : ffl__plot_at(burn, site->plot)->nodes[site->node];
}

static int ffl__strongest_source(const ffl__burn_node *node)
{
    int strongest = 0;
    for (int face = 0; face < FFL__BURN_SOURCES; face++)
        strongest = ffl__max_int(strongest, node->levels[face]);
    return strongest;
}

/* What feeds a node. */
typedef struct ffl__feeding {
    uint32_t neighbours; /* FFL_NEIGHBOUR_ bits; 0 = nothing */
    int strongest;
} ffl__feeding;

static ffl__feeding ffl__feeding_of(const ffl__burn_node *node)
{
    ffl__feeding feeding = {0, ffl__strongest_source(node)};
    for (int face = 0; face < FFL__BURN_SOURCES; face++)
        feeding.neighbours |= node->levels[face] ? ffl__neighbour_behind(face) : 0;
    return feeding;
}

/* Places the fire if its handle is zero, and otherwise gives it its new shape. */
static ffl_result ffl__burn_shape(ffl_burn *burn, const int32_t position[3], ffl__feeding feeding,
                                  ffl_fire *fire)
{
    ffl_fire_desc desc = burn->fire;
    desc.shape.neighbours = feeding.neighbours;
    /* Wind would lean a flame into the wall that it clings to. */
    desc.shape.sheltered = desc.shape.sheltered || !(feeding.neighbours & FFL_NEIGHBOUR_BELOW);
    /* Flames of one size would stand on a wall like shelves. Few sizes keep the shapes shared. */
    if (desc.shape.visual_scale <= 0)
        desc.shape.visual_scale = 1.15f + 0.25f * (float)(ffl__hash_position(0, position) % 4);
    desc.intensity = (float)feeding.strongest / 16;
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] = position[axis] + burn->centre;
    /* The host may have ended the group, and the flames that were in it. */
    if (fire->id || !ffl__pool_holds(&burn->world->groups, desc.group.id))
        desc.group.id = 0;
    return fire->id ? ffl_fire_update(burn->world, *fire, &desc) : ffl_fire_place(burn->world, &desc, fire);
}

/* Brings a node and its flame to a changed copy, or leaves both as they were. */
static ffl_result ffl__burn_change(ffl_burn *burn, ffl__burn_site *site, ffl__burn_node changed)
{
    ffl_world *world = burn->world;
    const ffl__burn_node node = ffl__burn_node_at(burn, site);
    const ffl__feeding was = ffl__feeding_of(&node), now = ffl__feeding_of(&changed);
    if (site->plot == FFL__NONE) {
        FFL__TRY(ffl__key_map_reserve(&world->hooks, &burn->places, 1));
        FFL__TRY(ffl__pool_reserve(&world->hooks, &burn->plots, 1));
    }
    if (!now.neighbours || changed.yields) {
        ffl__fire_discard(world, &changed.fire);
        burn->fire_count -= node.fire.id != 0;
    } else if (!node.fire.id) {
        FFL__TRY(ffl__burn_shape(burn, site->position, now, &changed.fire));
        burn->fire_count++;
    } else if (now.neighbours != was.neighbours && ffl__pool_holds(&world->fires, node.fire.id)) {
        FFL__TRY(ffl__burn_shape(burn, site->position, now, &changed.fire));
    } else if (now.strongest != was.strongest && ffl__pool_holds(&world->fires, node.fire.id)) {
        ffl__fire_resize(world, (uint32_t)node.fire.id, (float)now.strongest / 16);
    }
    if (site->plot == FFL__NONE) {
        (void)ffl__pool_add(&world->hooks, &burn->plots, &site->plot);
        memcpy(ffl__plot_at(burn, site->plot)->corner, site->corner, sizeof site->corner);
        ffl__key_map_add(&burn->places, site->corner, site->plot);
    }
    ffl__plot *plot = ffl__plot_at(burn, site->plot);
    plot->nodes[site->node] = changed;
    plot->used += now.neighbours || changed.yields;
    plot->used -= was.neighbours || node.yields;
    if (plot->used == 0) {
        ffl__key_map_remove(&burn->places, site->corner);
        ffl__pool_remove(&burn->plots, site->plot);
    }
    return FFL_OK;
}

/* The usual change: a source that fed the node still does. */
static void ffl__node_set_level(ffl_burn *burn, ffl__burn_node *node, int face, uint8_t level)
{
    const int before = ffl__strongest_source(node);
    node->levels[face] = level;
    const int now = ffl__strongest_source(node);
    if (now != before && ffl__pool_holds(&burn->world->fires, node->fire.id))
        ffl__fire_resize(burn->world, (uint32_t)node->fire.id, (float)now / 16);
}

ffl_result ffl__burn_feed(ffl_burn *burn, const int32_t cell[3], uint32_t faces, uint8_t level,
                          bool *is_slight)
{
    ffl__burn_node *nodes[FFL__BURN_SOURCES];
    ffl__nodes_around(burn, cell, nodes);
    for (int face = 0; face < FFL__BURN_SOURCES; face++)
        ffl__prefetch(nodes[face] ? (const void *)nodes[face] : burn, 1);
    *is_slight = true;
    for (int face = 0; face < FFL__BURN_SOURCES; face++) {
        const uint8_t wanted = faces >> face & 1U ? level : (uint8_t)0;
        const uint8_t fed = nodes[face] ? nodes[face]->levels[face] : (uint8_t)0;
        if (fed == wanted)
            continue;
        *is_slight = *is_slight && ffl__level_in_quarters(fed) == ffl__level_in_quarters(wanted);
        if (fed && wanted) {
            ffl__node_set_level(burn, nodes[face], face, wanted);
            continue;
        }
        int32_t position[3];
        ffl__position_across(cell, face, position);
        if (!ffl__cell_in_range(position))
            continue;
        ffl__burn_site site = ffl__burn_site_at(burn, position);
        ffl__burn_node changed = ffl__burn_node_at(burn, &site);
        changed.levels[face] = wanted;
        FFL__TRY(ffl__burn_change(burn, &site, changed));
        if (!wanted) /* a plot may have ended */
            ffl__nodes_around(burn, cell, nodes);
    }
    return FFL_OK;
}

ffl_result ffl__burn_yield(ffl_burn *burn, const int32_t position[3], bool yields)
{
    ffl__burn_site site = ffl__burn_site_at(burn, position);
    ffl__burn_node changed = ffl__burn_node_at(burn, &site);
    if (changed.yields == yields)
        return FFL_OK;
    changed.yields = yields;
    return ffl__burn_change(burn, &site, changed);
}

float ffl__burn_intensity(const ffl_burn *burn, const int32_t cell[3])
{
    ffl__burn_node *nodes[FFL__BURN_SOURCES];
    ffl__nodes_around(burn, cell, nodes);
    int level = 0;
    for (int face = 0; face < FFL__BURN_SOURCES; face++)
        level = ffl__max_int(level, nodes[face] ? nodes[face]->levels[face] : 0);
    return (float)level / 16;
}

static ffl_result ffl__plot_starve(ffl_burn *burn, uint32_t plot, const ffl_spread_box *box)
{
    for (int32_t i = 0; i < FFL__PLOT_NODES && ffl__pool_live(&burn->plots, plot); i++) {
        const int32_t *corner = ffl__plot_at(burn, plot)->corner;
        ffl__burn_site site = {{corner[0] + i % FFL__PLOT_SIDE,
                                corner[1] + i / FFL__PLOT_SIDE / FFL__PLOT_SIDE,
                                corner[2] + i / FFL__PLOT_SIDE % FFL__PLOT_SIDE},
                               {corner[0], corner[1], corner[2]},
                               plot,
                               (uint32_t)i};
        ffl__burn_node changed = ffl__burn_node_at(burn, &site);
        bool is_changed = false;
        for (int face = 0; face < FFL__BURN_SOURCES; face++) {
            int32_t cell[3];
            ffl__position_across(site.position, face ^ 1, cell);
            if (changed.levels[face] && ffl__box_holds(box, cell)) {
                changed.levels[face] = 0;
                is_changed = true;
            }
        }
        if (is_changed)
            FFL__TRY(ffl__burn_change(burn, &site, changed));
    }
    return FFL_OK;
}

/* Looks at each plot, or at each place in and around the box, whichever are fewer. */
ffl_result ffl__burn_starve(ffl_burn *burn, const ffl_spread_box *box)
{
    const uint32_t end = ffl__pool_end(&burn->plots);
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = box->size[axis] / FFL__PLOT_SIDE + 3;
    const bool by_place = size[0] * size[1] <= end / size[2];
    for (int64_t i = 0; burn->places.count && i < (by_place ? size[0] * size[1] * size[2] : end); i++) {
        uint32_t plot = (uint32_t)i;
        if (by_place) {
            const int32_t position[3] = {box->min[0] - 1 + FFL__PLOT_SIDE * (int32_t)(i % size[0]),
                                         box->min[1] - 1 + FFL__PLOT_SIDE * (int32_t)(i / size[0] % size[1]),
                                         box->min[2] - 1 + FFL__PLOT_SIDE * (int32_t)(i / size[0] / size[1])};
            plot = ffl__burn_site_at(burn, position).plot;
        }
        if (plot != FFL__NONE)
            FFL__TRY(ffl__plot_starve(burn, plot, box));
    }
    return FFL_OK;
}

void ffl__burn_nodes_init(ffl_burn *burn)
{
    ffl__pool_init(&burn->plots, sizeof(ffl__plot));
}

void ffl__burn_nodes_release(ffl_burn *burn)
{
    for (uint32_t plot = 0; plot < ffl__pool_end(&burn->plots); plot++)
        for (int i = 0; i < FFL__PLOT_NODES && ffl__pool_live(&burn->plots, plot); i++)
            ffl__fire_discard(burn->world, &ffl__plot_at(burn, plot)->nodes[i].fire);
    ffl__pool_release(&burn->world->hooks, &burn->plots);
    ffl__release(&burn->world->hooks, burn->places.entries);
}
