// The share of sunlight that gets through the nodes along a ray. They stand in for a shadow map.
float trace(vec3 from, vec3 ray, float range)
{
    vec3 start = in_grid(from);
    ivec3 cell = ivec3(floor(start));
    vec3 stride = 1.0 / max(abs(ray), 1e-5);
    vec3 next = mix(fract(start), 1.0 - fract(start), step(0.0, ray)) * stride;
    float through = 1.0;
    for (int i = 0; i < 48 && through > 0.05; i++) {
        vec3 crossed = step(next, min(next.yzx, next.zxy));
        if (min(next.x, min(next.y, next.z)) > range)
            break;
        cell += ivec3(crossed * sign(ray));
        next += crossed * stride;
        through *= 1.0 - node_at(cell).r;
    }
    return through;
}

// FIREFLAME is defined where display.c has put the library's GLSL ahead of this. `sky` is the share of the
// daylight that gets there. The picture is tone mapped, so it has room for more than white.
vec3 firelight_on(vec3 at, vec3 normal, float sky)
{
#if defined(FIREFLAME)
    return 2.2 * ffl_firelight(at, normal, sky * (ambient.g + sun.g));
#else
    return vec3(0.0);
#endif
}

// Towards the eye.
vec3 face_normal()
{
    return normalize(cross(dFdx(position), dFdy(position)));
}
