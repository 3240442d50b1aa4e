#version 450 core
// A mane's strips, or its body. With FFL_HALO, the glow round the strips.
#include "mane.glsl"
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "fog.glsl"
out vec3 ffl_glow;
out vec3 ffl_from_eye;
#define SAMPLE centroid
#else
sample out vec3 ffl_on_grid;
#define SAMPLE sample
#endif

SAMPLE out vec2 ffl_uv;
flat out vec3 ffl_motion; // scroll, drift, erosion

void main()
{
    vec3 from_eye = MANE.centre;
    ffl_motion = vec3(MANE.scroll, MANE.drift, 0.0);
    if (ROUND_HALO) {
        ffl_uv = square_corner(gl_VertexID);
    } else if (GENERATED) {
        int row = MANE.first_rows[STRIPS] + 3 * (gl_VertexID / 6);
        vec2 corner = square_corner(gl_VertexID % 6);
        float half_texel = ffl_rows[row + 1].w;
        vec3 room = ROOM_AT_RIM + THRESHOLD * ROOM_BY_HEAT + half_texel * vec3(2.3, -0.6, 0.6);
        corner.y = clamp(mix(room.y, room.z, corner.y), 0.0, 1.0);
        corner.x = 0.5 + (corner.x - 0.5) * (room.x - TAPER * corner.y);
        ffl_motion.yx += ffl_rows[row].w * vec2(0.381, -0.617);
        from_eye = ffl_rows[row].xyz + corner.y * ffl_rows[row + 1].xyz + (2.0 * corner.x - 1.0) * ffl_rows[row + 2].xyz;
        ffl_uv = vec2(corner.x, 1.0 - corner.y);
    } else {
        Corner corner = ffl_corners[gl_VertexID];
        float height = PART == BODY ? 0.0 : clamp(1.0 - corner.uv.y, 0.0, 1.0);
        from_eye = posed(corner) + MANE.sway * (height * height);
        ffl_uv = corner.uv;
        ffl_motion.z = max(1.0 - MANE.strength, 0.0);
    }
    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);
#ifdef FFL_HALO
    if (ROUND_HALO)
        gl_Position.xy = mix(MANE.screen.xy, MANE.screen.zw, ffl_uv) * gl_Position.w;
    ffl_from_eye = from_eye;
    ffl_glow = mix(MANE.core, MANE.tip, 0.6) * OPACITY * min(MANE.strength, 1.0);
#ifndef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(from_eye, transmittance, inscatter);
    ffl_glow *= transmittance;
#endif
#else
    ffl_on_grid = on_grid(gl_Position);
    keep_to_own_rectangle();
#endif
}
