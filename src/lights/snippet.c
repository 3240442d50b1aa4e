/* The GLSL that lights a host's surfaces by the pool. */
#include "lights/lights_api.h"

/* The radius lifts the light off a surface by as much as it softens the falloff. So level ground gets the
   same light in all from one wide source as from the many small ones that it stands for. */
const char *ffl_light_glsl(void)
{
    return "struct ffl_light {\n"
           "    vec3 position; float range;\n"
           "    vec3 color; float radius;\n"
           "    float shadow; int shadow_map; float fade; int leaving;\n"
           "    uvec2 fire; int fire_count; int padding;\n"
           "};\n"
           "vec3 ffl_light_lux(ffl_light light, vec3 position, vec3 normal, float visibility)\n"
           "{\n"
           "    vec3 towards = light.position - position;\n"
           "    float squared = dot(towards, towards);\n"
           "    float outwards = squared / (light.range * light.range);\n"
           "    float window = max(1.0 - outwards * outwards, 0.0);\n"
           "    float nearness = inversesqrt(squared + light.radius * light.radius);\n"
           "    float facing = clamp((dot(normal, towards) + light.radius) * nearness, 0.0, 1.0);\n"
           "    return light.color * (window * window * nearness * nearness * facing *\n"
           "                          mix(1.0, visibility, light.shadow));\n"
           "}\n"
           /* The twin of ffl__light_ceiling, on the curve that firelight/corners.c bakes. */
           "vec3 ffl_light_exposure(vec3 lux, float daylight)\n"
           "{\n"
           "    return lux * ((0.95 - 0.8 * min(daylight, 1.0)) / (2.0 + max(max(lux.r, lux.g), lux.b)));\n"
           "}\n";
}
