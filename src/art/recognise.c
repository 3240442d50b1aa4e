/* The name rule: decides from a node's definition alone which tiles are flames. */
#include "art/recognise.h"

#include "art/words.h"

#include <string.h>

/* The first file that a Luanti texture string names; empty if it starts with a [modifier. */
static ffl_text ffl__first_image(const char *texture)
{
    ffl_text image = {texture ? texture : "", 0};
    image.start += strspn(image.start, "(");
    if (image.start[0] != '[')
        image.length = strcspn(image.start, "^)");
    return image;
}

bool ffl__text_is(const char *text, const char *expected)
{
    return text && strcmp(text, expected) == 0;
}

static ffl_reason ffl__tile_reason(const ffl_node_def *node, const ffl_tile_def *tile)
{
    if (ffl__text_is(node->drawtype, "firelike"))
        return FFL_REASON_FIRELIKE;
    if (!ffl__text_is(node->drawtype, "mesh") && !ffl__text_is(node->drawtype, "plantlike") &&
        !ffl__text_is(node->drawtype, "nodebox"))
        return FFL_REASON_WRONG_DRAWTYPE;
    if (node->light_source <= 0)
        return FFL_REASON_NO_LIGHT;
    if (!tile->animated)
        return FFL_REASON_STILL;
    return ffl__has_flame_word(ffl__first_image(tile->texture)) ? FFL_REASON_NAMED_TILE
                                                                : FFL_REASON_NOT_NAMED;
}

static ffl_verdict ffl__verdict(const char *texture, ffl_reason reason, ffl_override host_override)
{
    if (host_override == FFL_OVERRIDE_FORCE)
        reason = FFL_REASON_FORCED;
    else if (host_override == FFL_OVERRIDE_VETO)
        reason = FFL_REASON_VETOED;
    const bool taken = reason >= FFL_REASON_FIRELIKE && reason <= FFL_REASON_FORCED;
    const ffl_verdict verdict = {taken, reason, ffl__first_image(texture),
                                 reason == FFL_REASON_FORCED ? 1
                                 : taken                     ? FFL__NAME_CONFIDENCE
                                                             : 0};
    return verdict;
}

ffl_verdict ffl__name_verdict(const ffl_node_def *node, int32_t tile)
{
    const ffl_tile_def *def = &node->tiles[tile];
    return ffl__verdict(def->texture, ffl__tile_reason(node, def), def->host_override);
}

static ffl_result ffl__texture_check(const ffl_hooks *hooks, const char *texture)
{
    if (texture && strlen(texture) > FFL_MAX_TEXTURE_LENGTH)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the texture string '%.24s...' is over %d bytes long",
                         texture, FFL_MAX_TEXTURE_LENGTH);
    return FFL_OK;
}

ffl_result ffl__node_check(const ffl_hooks *hooks, const ffl_node_def *node)
{
    if (node->tile_count < 0 || node->tile_count > FFL_MAX_TILES)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "tile_count is %d; a node has 0 to %d tiles",
                         (int)node->tile_count, FFL_MAX_TILES);
    for (int32_t i = 0; i < node->tile_count; i++)
        FFL__TRY(ffl__texture_check(hooks, node->tiles[i].texture));
    return FFL_OK;
}

ffl_result ffl_recognise_node(const ffl_node_def *node, const ffl_hooks *hooks, ffl_node_verdict *out)
{
    if (!node || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_recognise_node: node or out is NULL");
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl__node_check(hooks, node));
    for (int32_t i = 0; i < node->tile_count; i++) {
        out->tiles[i] = ffl__name_verdict(node, i);
        out->flame_count += out->tiles[i].is_flame ? 1 : 0;
        for (int32_t face = i; face < FFL_MAX_TILES; face++)
            out->leave_out[face] = out->tiles[i].is_flame;
    }
    return FFL_OK;
}

ffl_result ffl_recognise_entity(const ffl_entity_def *entity, const ffl_hooks *hooks, ffl_verdict *out)
{
    if (!entity || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_recognise_entity: entity or out is NULL");
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl__texture_check(hooks, entity->texture));
    ffl_reason reason = FFL_REASON_NOT_UPRIGHT;
    if (ffl__text_is(entity->visual, "upright_sprite"))
        reason = ffl__has_flame_word(ffl__first_image(entity->texture)) ? FFL_REASON_NAMED_SPRITE
                                                                        : FFL_REASON_NOT_NAMED;
    *out = ffl__verdict(entity->texture, reason, entity->host_override);
    return FFL_OK;
}

const char *ffl_reason_text(ffl_reason reason)
{
    switch (reason) {
    case FFL_REASON_NO_TILE:
        return "there is no such tile";
    case FFL_REASON_FIRELIKE:
        return "the node is firelike";
    case FFL_REASON_NAMED_TILE:
        return "an animated tile of a glowing node, named as a flame";
    case FFL_REASON_NAMED_SPRITE:
        return "an upright sprite named as a flame";
    case FFL_REASON_FORCED:
        return "the host forced it";
    case FFL_REASON_VETOED:
        return "the host vetoed it";
    case FFL_REASON_WRONG_DRAWTYPE:
        return "the drawtype is not firelike, mesh, plantlike or nodebox";
    case FFL_REASON_NO_LIGHT:
        return "the node gives no light";
    case FFL_REASON_STILL:
        return "the tile is not animated";
    case FFL_REASON_NOT_NAMED:
        return "its first image lacks the whole word fire, flame or flames";
    case FFL_REASON_NOT_UPRIGHT:
        return "the entity is not an upright sprite";
    case FFL_REASON_OPEN_FLAME:
        return "a glow that flickers in the open and stays on its fuel";
    case FFL_REASON_TORCH:
        return "a changing glow at the top of a stick";
    case FFL_REASON_HEARTH:
        return "a fiery glow gathered in one part of a solid face";
    case FFL_REASON_HOST_MASK:
        return "the host gave its mask";
    case FFL_REASON_HOST_POINT:
        return "the host gave a point on it";
    case FFL_REASON_NO_ART:
        return "only its pixels could tell, and there are none";
    case FFL_REASON_SURFACE:
        return "the node is a liquid, a rail or air";
    case FFL_REASON_DIM:
        return "the node gives too little light for such a flame";
    case FFL_REASON_NO_GLOW:
        return "too little of it stands out as a glow";
    case FFL_REASON_COLOR:
        return "its colours are not a flame's";
    case FFL_REASON_ENCLOSED:
        return "its glow is shut in, as a lantern's is";
    case FFL_REASON_SPREAD:
        return "its glow is not gathered low in the face";
    case FFL_REASON_DRIFTS:
        return "its glow drifts, crackles or keeps its shape";
    case FFL_REASON_NO_STICK:
        return "its glow has a fixed outline and crowns no stick";
    case FFL_REASON_STILL_TORCH:
        return "a still torch or candle, which is given a flame";
    case FFL_REASON_NAMED_OTHER:
        return "it is named or grouped as a plant, a crystal, a lamp or something electric";
    }
    return "not an ffl_reason";
}
