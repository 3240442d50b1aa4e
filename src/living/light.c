/* Reads a fire's lumens, reach and colour from its nature. */
#include "living/light.h"

#include "living/life.h"
#include "living/nature.h"

ffl__living_light ffl__living_light_of(const ffl_world *world, const ffl__fire_state *state)
{
    ffl__living_light light = {false, 0, 0, {0, 0, 0}};
    if (state->record == FFL__NONE)
        return light;
    const ffl__life life = ffl__life_of(world, state);
    const ffl__record *record = ffl__record_of(world, state);
    const ffl_nature *nature = &record->nature;
    const ffl_traits *traits =
        life.procedural || nature->kind != FFL_KIND_BY_SIZE ? &life.traits : &nature->traits;
    light.off = (nature->without & FFL_WITHOUT_LIGHT) != 0;
    light.lumens = traits->lumens;
    light.reach = traits->reach;
    /* Art takes its new colour through the tint. */
    if (life.procedural) {
        static const float wood_fire[3] = {1, 0.42f, 0.12f};
        memcpy(light.color, ffl__nature_has_color(nature) ? ffl__record_color(record) : wood_fire,
               sizeof light.color);
        for (int channel = 0; channel < 3 && ffl__nature_has_ramp(nature); channel++)
            light.color[channel] = ffl__mix(state->tip[channel], state->core[channel], 0.6f);
    }
    return light;
}
