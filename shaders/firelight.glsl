// A game's firelight at a point. ffl_firelight_glsl hands hosts this very text, so it keeps to what GLSL 120
// and ES 100 have. src/view/light_atlas.c describes the texture and fills the settings.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif
#ifndef ffl_light_atlas
uniform sampler2D ffl_light_atlas;
uniform vec4 ffl_light_settings[11];
#define FFL_LIGHT(row) ffl_light_settings[row]
#endif

// A filtered read is not exact, so its bytes need rounding.
#if __VERSION__ >= 130
#define FFL_LIGHT_FILTERED(at) textureLod(ffl_light_atlas, at, 0.0)
#define FFL_LIGHT_BYTES(at) (255.0 * texelFetch(ffl_light_atlas, ivec2(at), 0))
#else
#define FFL_LIGHT_FILTERED(at) texture2D(ffl_light_atlas, at)
#define FFL_LIGHT_BYTES(at) floor(255.0 * ffl_light_texel(at + 0.5) + 0.5)
#endif

vec4 ffl_light_texel(vec2 at)
{
    return FFL_LIGHT_FILTERED(at * FFL_LIGHT(2).xy);
}

// What faces away still gets some, as it would from the ground and the walls.
float ffl_light_facing(float cosine)
{
    return clamp(0.55 + 0.7 * cosine, 0.15, 1.0);
}

vec3 ffl_light_flooded(vec3 at, vec3 normal, inout float gain)
{
    vec3 from_eye = at - FFL_LIGHT(1).xyz;
    float fade = clamp(3.0 - 3.0 * dot(from_eye, from_eye) * FFL_LIGHT(1).w, 0.0, 1.0);
    vec3 tile = floor(at * 0.125);
    vec4 page = FFL_LIGHT_BYTES(vec2(tile.x + tile.z * FFL_LIGHT(2).z, tile.y));
    if (fade * page.a <= 0.0)
        return vec3(0.0);
    at -= 8.0 * tile;
    vec3 cell = floor(at);
    vec2 layer = vec2(81.0 * page.r + 9.0 * cell.y, 72.0 + 26.0 * (page.g + 256.0 * page.b)), uv = layer + at.xz;
    vec4 fire = ffl_light_texel(layer + cell.xz + vec2(0.5, 18.5));
    vec4 root = mix(ffl_light_texel(uv + 0.5), ffl_light_texel(uv + vec2(9.5, 0.5)), at.y - cell.y);
    vec4 towards = mix(ffl_light_texel(uv + vec2(0.5, 9.5)), ffl_light_texel(uv + 9.5), at.y - cell.y);
    float scale = 1.0 / max(towards.a, 0.03);
    // Its rhythm now, and its own three phases.
    float rhythm = 255.0 * fire.a + 0.5;
    vec4 sizes = ffl_light_texel(vec2(rhythm, 36.5)), angles = ffl_light_texel(vec2(rhythm, 37.5));
    float swing = dot(sizes.rgb, sin(6.2586 * (angles.rgb + fire.rgb))) + 2.0079 * sizes.a - 1.0079;
    gain += 2.0 * root.a * scale * angles.a * swing;
    float facing = ffl_light_facing(dot(normal, 2.0079 * towards.xyz - 1.0079) * scale);
    // Rounding can put a point inside a block, which has no rhythm. At a joint it would see the far side.
    scale *= fade * step(1.0, rhythm + towards.a);
    return root.rgb * root.rgb * (scale * scale * gain * facing);
}

// The light is its position and range; `first` is where its shares start.
float ffl_light_traced(vec3 at, vec3 normal, vec4 light, float first)
{
    vec3 way = light.xyz - at;
    float apart = sqrt(dot(way, way) + 0.25);
    if (apart >= light.w)
        return 0.0;
    // Well off the surface, since the corners at a joint are dark.
    at = clamp(at + 0.5 * normal, floor(at), floor(at) + 0.99) + 15.0 - floor(light.xyz);
    float layer = floor(at.y / 3.0);
    vec4 weights = max(1.0 - abs(at.y - 3.0 * layer - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    float hot = max(4.4 - apart, 0.0), rise = exp((light.w - apart + hot * hot / 4.4) / 2.2), lux = 0.0054 * (rise - 1.0 / rise);
    // Less what a point that rounding has put inside a block would get from its far side.
    lux *= max(dot(weights, ffl_light_texel(at.xz + vec2(first + 32.0 * layer + 0.5, 40.5))) - 0.02, 0.0);
    return lux / (2.0 + lux) * ffl_light_facing(dot(normal, way) / apart);
}

float ffl_light_peak(vec3 light)
{
    return max(max(light.r, light.g), light.b);
}

// From 0 to 1, at a place in cells. `gain` starts at 1, and ends as the flicker that is in it.
vec3 ffl_light_and_gain(vec3 at, vec3 normal, inout float gain)
{
    at += 0.02 * normal;
    vec3 light = ffl_light_flooded(at, normal, gain);
    for (int i = 0; i < 4; i++) {
        vec4 traced = FFL_LIGHT(3 + 2 * i), color = FFL_LIGHT(4 + 2 * i);
        if (traced.w <= 0.0)
            break;
        float before = ffl_light_peak(light);
        float more = ffl_light_traced(at, normal, traced, 352.0 * float(i)) * max(1.0 - before, 0.0);
        light += more * color.rgb;
        gain = mix(gain, color.a, more / (more + before + 1e-6));
    }
    return light;
}

float ffl_light_ceiling(float daylight)
{
    return 0.95 - 0.8 * min(daylight, 1.0);
}

vec3 ffl_firelight(vec3 position, vec3 normal, float daylight)
{
    float gain = 1.0;
    return ffl_light_and_gain(position * FFL_LIGHT(0).w + FFL_LIGHT(0).xyz, normal, gain) * ffl_light_ceiling(daylight);
}

vec3 ffl_firelight(vec3 position, vec3 normal)
{
    return ffl_firelight(position, normal, FFL_LIGHT(2).w);
}
