// The host's water and glass at this pixel, as the GLSL in src/render/surfaces.c records them.
// Plane 0 has the opaque scene's key, 128 if nearer is greater, and the count. Each of up to four
// surfaces has two planes: its key and alpha, then its colour as three 9-bit digits and an exponent.

// Greater is nearer. The float's own top bits keep the precision at any distance.
uint surface_key(float depth, bool reversed)
{
    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;
}

#ifdef FFL_SURFACES
layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;

uint surface_word(ivec2 pixel, int plane)
{
    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;
}

// The light that the surfaces in front of a depth add, and in alpha the share that they let through.
vec4 surfaces_before(ivec2 pixel, float depth)
{
    uint head = imageLoad(ffl_surfaces, pixel).r;
    int count = min(int(head & 127u), 4);
    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;
    uvec4 keys = uvec4(0u);
    for (int i = 0; i < count; i++)
        keys[i] = surface_word(pixel, 1 + 2 * i);
    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);
    for (int step = 0; step < count; step++) {
        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));
        if (nearest <= own)
            break;
        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;
        keys[i] = 0u;
        uint word = surface_word(pixel, 2 + 2 * i);
        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);
        float alpha = float(nearest & 255u) / 255.0;
        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));
    }
    return seen;
}
#endif
