#version 450 core
// A mane's strips, or its body. With FFL_HALO, the glow round the strips.
#include "mane.glsl"
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "fog.glsl"
flat out vec3 ffl_glow;
flat out vec3 ffl_from_eye;
#else
SAMPLED out vec3 ffl_on_grid;
#endif

SAMPLED out vec2 ffl_uv;
flat out vec4 ffl_motion; // scroll, drift, erosion, threshold

void main()
{
    vec3 from_eye;
    ffl_motion = vec4(MANE.scroll, MANE.drift, 0.0, BAND.x);
    if (GENERATED) {
        int row = MANE.first_rows[STRIPS] + 3 * (gl_VertexID >> 2);
        vec4 root = ffl_rows[row], along = ffl_rows[row + 1];
        vec3 room = ROOM_AT_RIM + ffl_motion.w * ROOM_BY_HEAT + along.w * vec3(2.3, -0.6, 0.6);
        float y = clamp(mix(room.y, room.z, quad_corner().y), 0.0, 1.0);
        float x = (2.0 * quad_corner().x - 1.0) * (room.x - TAPER * y);
        from_eye = root.xyz + y * along.xyz + x * ffl_rows[row + 2].xyz;
        ffl_uv = vec2(0.5 + 0.5 * x, 1.0 - y);
        ffl_motion.yx += root.w * vec2(0.381, -0.617);
    } else {
        Corner corner = ffl_corners[gl_VertexID];
        float height = PART == BODY ? 0.0 : clamp(1.0 - corner.uv.y, 0.0, 1.0);
        from_eye = posed(corner) + MANE.sway * (height * height);
        ffl_uv = corner.uv;
        ffl_motion.z = max(1.0 - MANE.strength, 0.0);
    }
    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);
#ifdef FFL_HALO
    ffl_from_eye = MANE.centre;
    ffl_glow = halo_color();
#ifndef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(MANE.centre, transmittance, inscatter);
    ffl_glow *= transmittance;
#endif
#else
    ffl_on_grid = on_grid(gl_Position);
#endif
#ifdef FFL_BODY
    keep_to_own_rectangle();
#endif
}
