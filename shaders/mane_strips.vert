// A mane's strips, or its body. With FFL_HALO, the glow round the strips.
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "flat_fog.glsl"
flat out vec3 ffl_glow;
#else
SAMPLED out vec3 ffl_on_grid;
#endif
#ifdef FFL_BODY
#include "mane_rectangle.glsl"
#endif
#ifdef FFL_INSPECT
flat out float ffl_quad;
#endif

SAMPLED out vec2 ffl_uv;
flat out vec4 ffl_motion; // scroll, drift, erosion, threshold

void main()
{
    read_mane();
    vec3 from_eye;
    ffl_motion = vec4(mane.scroll, mane.drift, 0.0, BAND.x);
    if (GENERATED) {
        int row = mane.first_rows[STRIPS] + 3 * (VERTEX >> 2);
        vec4 root = SHAPE_ROW(row), along = SHAPE_ROW(row + 1);
        vec3 room = ROOM_AT_RIM + ffl_motion.w * ROOM_BY_HEAT + along.w * vec3(2.3, -0.6, 0.6);
        float y = clamp(mix(room.y, room.z, quad_corner().y), 0.0, 1.0);
        float x = (2.0 * quad_corner().x - 1.0) * (room.x - TAPER * y);
        from_eye = root.xyz + y * along.xyz + x * SHAPE_ROW(row + 2).xyz;
        ffl_uv = vec2(0.5 + 0.5 * x, 1.0 - y);
        ffl_motion.yx += root.w * vec2(0.381, -0.617);
    } else {
        Corner corner = corner_at(VERTEX);
        float height = PART == BODY ? 0.0 : clamp(1.0 - corner.uv.y, 0.0, 1.0);
        from_eye = posed(corner) + mane.sway * (height * height);
        ffl_uv = corner.uv;
        ffl_motion.z = max(1.0 - mane.strength, 0.0);
    }
    gl_Position = project(from_eye);
#ifdef FFL_HALO
    ffl_glow = halo_color();
    pass_fog(mane.centre);
#else
    ffl_on_grid = on_grid(gl_Position);
#endif
#ifdef FFL_INSPECT
    ffl_quad = float(VERTEX >> 2);
#endif
#ifdef FFL_BODY
    keep_to_own_rectangle();
#endif
}
