// Chars whatever the host has drawn within a block, a texel at a time. It goes by the host's depth, so it fits
// a fence or a leaf as it does a cube, and leaves nothing where a block has been dug.
#include "output.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"
#include "scorch.glsl"
#include "behind.glsl"

#define NOISE ffl_image1

void main()
{
    int axis = int(ffl_cell.w);
    float slack = 0.001 + ffl_scorch.w + DEPTH_STRAY * ffl_scorch.z / max(abs(ffl_sight[axis]), 0.05);
    float within = steps_to_surface(ffl_depths);
    vec3 point = ffl_in_block + (within > slack ? within + 0.004 + slack : 0.0) * ffl_sight;
    if (within < -slack || (within > slack && any(greaterThan(abs(point - 0.5), vec3(0.5)))))
        discard;
    point = ffl_cell.xyz + (floor(clamp(point, 0.001, 0.999) * BLOCK_TEXELS) + 0.5) / BLOCK_TEXELS;
    vec2 on_face = axis == 0 ? point.zy : axis == 1 ? point.xz : point.xy;

    // Each noise repeats within the 32 nodes that a cell is counted in.
    vec3 grain = textureLod(NOISE, on_face * vec2(10.0, 8.0) / 32.0, 0.0).rgb - 0.5;
    vec3 blots = textureLod(NOISE, on_face * 3.0 / 32.0 + 0.04 * grain.gb, 0.0).rgb - 0.5;
    float creeping = textureLod(NOISE, on_face * 5.0 / 32.0 + vec2(ffl_creep.x, -ffl_creep.y), 0.0).r - 0.5;
    float burnt = 1.6 * ffl_scorch.x - 0.4 + blots.b + 0.4 * grain.b;
    float soot = min(ceil(4.0 * burnt) / 4.0, 1.0) * min(8.0 * ffl_scorch.x, 1.0);
    // Where a texel is under a pixel, the cracks give their mean.
    float blur = smoothstep(0.7, 2.5, ffl_scorch.z * BLOCK_TEXELS);
    float crack = mix(max(1.0 - abs(grain.r) * 17.0, 0.0), 0.24, blur) * smoothstep(0.35, 0.8, burnt);
    float heat = crack * clamp(ffl_scorch.y * 0.9 - 0.45 + 2.6 * creeping, 0.0, 1.0) * min(4.0 * ffl_scorch.y, 1.0);
    int shade = int(ceil(4.0 * heat - 0.4));
    vec3 color = shade > 0 ? COAL_RAMP(shade + 2) : AMBIENT * (crack > 0.4 ? 0.003 : 0.009);
    finish(color, max(soot, 0.0) * (shade > 0 || crack > 0.4 ? 0.96 : 0.86), vec3(0.0));
}
