// FIREFLAME is defined where display.c has put the library's GLSL ahead of this.
#if defined(FIREFLAME)
layout(std140, binding = 1) uniform Lights { ffl_light lights[32]; };
#endif
layout(location = 1) uniform int light_count;

// The share of light that gets through the nodes along a ray. They stand in for shadow maps.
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

// The eye adapts: the ground in a blaze gets a thousand times the lux of a torch's edge.
vec3 adapt(vec3 lux)
{
    return firelight * lux * pow(1.0 + 0.25 * max(lux.r, max(lux.g, lux.b)), -0.7);
}

vec3 firelight_on(vec3 from, vec3 normal)
{
    vec3 lux = vec3(0.0);
#if defined(FIREFLAME)
    for (int i = 0; i < light_count; i++) {
        vec3 towards = lights[i].position - from;
        float range = length(towards), seen = 1.0;
        if (lights[i].shadow_map >= 0 && range < lights[i].range)
            seen = mix(0.15, 1.0, trace(from, towards / range, range - lights[i].radius - 0.5));
        lux += ffl_light_lux(lights[i], from, normal, seen);
    }
#endif
    return adapt(lux);
}

// Towards the eye.
vec3 face_normal()
{
    return normalize(cross(dFdx(position), dFdy(position)));
}
