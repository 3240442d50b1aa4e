// The host's water and glass at a pixel, as ffl_surface_glsl in src/view/surfaces.c records them. After one
// row of header come nine planes, three by three: the key of the nearest surface that is wholly clear; the
// keys of the nearest four others, in any order and with alpha in the low byte; and their colours, as three
// 9-bit digits and an exponent. A key of 0 is no surface, and the first of the four is the first to be taken.
#ifdef FFL_SURFACES
layout(r32ui, binding = 7) restrict readonly uniform uimage2D ffl_surfaces;

uint surface_word(ivec2 pixel, int plane)
{
    return imageLoad(ffl_surfaces, pixel + ivec2(0, 1) + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;
}

float nearness_of(float depth)
{
    return clamp(REVERSED_DEPTH ? depth : 1.0 - depth, 0.0, 1.0);
}
#endif

// The light that the surfaces in front of this fragment add, and in alpha the share that they let through.
vec4 surfaces_before()
{
    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef FFL_SURFACES
    ivec2 pixel = ivec2(gl_FragCoord.xy * PIXEL_SIZE);
    uvec4 keys = uvec4(HAS_SURFACES ? surface_word(pixel, 1) : 0u, 0u, 0u, 0u);
    if (keys.x == 0u)
        return seen;
    keys.yzw = uvec3(surface_word(pixel, 2), surface_word(pixel, 3), surface_word(pixel, 4));
    // Greater is nearer. The float's own top bits keep the precision at any distance.
    uint own = floatBitsToUint(nearness_of(gl_FragCoord.z)) >> 6 << 8 | 255u;
    for (int taken = 0; taken < 4; taken++) {
        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));
        if (nearest <= own)
            break;
        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;
        keys[i] = 0u;
        uint word = surface_word(pixel, 5 + i);
        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);
        float alpha = float(nearest & 255u) / 255.0;
        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));
    }
#endif
    return seen;
}
