/* Where a square of a field is only a few pixels wide, its fires are drawn as one larger impostor, sunk to
   their height. So a field's cost follows its pixels, and it has no holes from any side. */
#ifndef FFL_VIEW_MERGED_FIRES_H
#define FFL_VIEW_MERGED_FIRES_H

#include "view/entries.h"

/* The squares are 1 << level nodes a side; at 0, nothing merges. The fires of a blaze are of too many
   heights. */
static inline int ffl__merging_level(const ffl__brick *brick, float gap, const ffl__entry_rules *rules)
{
    if (!ffl__is_crowded(brick) || rules->impostor_slots == 0 || brick->has_joined || rules->always_posed)
        return 0;
    return (gap >= rules->merge_beyond) + (gap >= 2 * rules->merge_beyond) + (gap >= 4 * rules->merge_beyond);
}

/* As ffl__entries_add_brick, for a level above 0. */
FFL__PRIVATE ffl_result ffl__entries_add_merged(const ffl_world *world, const ffl__brick *brick, int level,
                                                const ffl__entry_rules *rules, ffl__entry_list *list);

#endif
