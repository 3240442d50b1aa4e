// A flame's shape, eaten into by noise that climbs it, so that its tips tear off. What is left picks one of
// eight colours.
#include "output.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"
#include "tongue.glsl"

#define NOISE ffl_image1

const float HALO_REACH = 0.4; // in heat

float heat_at(vec2 point)
{
    float along = point.y * ffl_shape.y;
    float across = (point.x - ffl_shape.z * along * along) * ffl_shape.x / widening(ffl_shape.z * ffl_shape.y, along);
    float climbed = point.y * ffl_shape.x;
    vec3 broad = textureLod(NOISE, vec2(0.1 * across, 0.062 * climbed) + ffl_flow.xy, 0.0).rgb - 0.5;
    across += broad.g * (0.35 + 1.1 * along);
    // Its streaks are no wider on a great tongue than on one of a node.
    vec2 streaked = vec2(0.36 * across, 0.125 * climbed) * max(1.15 / ffl_shape.x, 1.0);
    float streaks = textureLod(NOISE, streaked + ffl_flow.xz, 0.0).b - 0.5;
    streaks *= mix(1.0, 0.45, min(4.0 * ffl_shape.w * ffl_shape.x, 1.0)); // a few texels cannot hold them
    // Round at its foot, and pointed at its tip.
    float outwards = abs(across) / mix(0.78, 0.45, along);
    float body = (1.0 - along) * min(0.1 + 0.8 * climbed, 1.0) - 0.7 * outwards * mix(outwards, 0.9, along);
    float torn = broad.r * mix(0.5, 1.3, along) + streaks;
    // Nothing reaches the card's ends.
    return body + torn - 0.04 - 5.0 * max(along + 0.2 * outwards * along - 0.84, 0.0) - max(0.8 - 3.0 * climbed, 0.0);
}

void main()
{
    float texel = ffl_shape.w, heat = ffl_flow.w, body = 1.0;
    if (ffl_shape.x > 0.0) {
        vec2 root = ffl_grid_and_halo.xy;
        heat *= heat_at(texel > 0.0 ? (floor((ffl_point + root) / texel) + 0.5) * texel - root : ffl_point);
        body = BODY;
    }
    if (heat <= -HALO_REACH * ffl_grid_and_halo.z)
        discard;
    int shade = heat > 0.0 ? min(int(8.0 * sqrt(heat * (0.35 + heat))), 7) : 1;
    uvec4 colors = shade < 4 ? ffl_cool_colors : ffl_hot_colors;
    uvec2 pair = (shade & 2) == 0 ? colors.xy : colors.zw;
    vec4 color = four_shares((shade & 1) == 0 ? pair.x : pair.y);
    color = vec4(FLAME_GAIN * color.rgb * color.rgb, color.a * body) * ffl_tint;
    float nearness = heat > 0.0 ? 0.0 : 1.0 + heat / HALO_REACH;
    finish(color.rgb, heat > 0.0 ? color.a : 0.0, 0.1 * nearness * nearness * ffl_tint.a * color.rgb);
}
