// Teardrops, seen through waves that climb the flame. Each wave shears what the last one left, which
// curls the edge into licks. From overhead the waves run outwards instead.
#include "output.glsl"
#include "procedural.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"

vec2 stir(vec2 point, float overhead, out float streaks)
{
    const vec2 headings[6] = vec2[](vec2(0.25, 0.97), vec2(-0.68, 0.73), vec2(0.81, 0.58), vec2(-0.42, 0.91),
                                    vec2(0.72, 0.69), vec2(-0.87, 0.5));
    float from_foot = mix(point.y, 1.5 * length(point), overhead);
    float strength = TURBULENCE * mix(0.2, 1.0, smoothstep(0.0, 0.7, from_foot));
    float ramp = clamp(from_foot / 0.7, 0.0, 1.0);
    float growth = TURBULENCE * 6.86 * ramp * (1.0 - ramp) * (1.0 - overhead); // the strength's slope
    float frequency = TONGUE_COUNT > 1.0 ? 7.8 : 6.0;
    streaks = 0.0;
    for (int i = 0; i < 6; i++) {
        // Flame speeds up as it climbs, so its waves lengthen.
        float climbed = mix(point.y * (0.9 - 0.15 * point.y), length(point), overhead);
        float across = mix(1.25 * point.x, 1.6 * point[i & 1], overhead);
        float angle = frequency * dot(headings[i], vec2(across, climbed)) + WAVE(i);
        float wave = sin(angle);
        // The long waves grow as they climb. This keeps them from changing the flame's area, and so its light.
        if (i < 3)
            point.x -= growth * cos(angle) / (frequency * frequency);
        vec2 along = mix(vec2(0.9 - 0.3 * point.y, -1.25), vec2(0.9, -0.9), overhead) * headings[i].yx;
        point += along * (wave * strength / frequency);
        streaks += i >= 3 ? wave / 3.0 : 0.0;
        frequency *= 1.52;
    }
    return point;
}

// 1 in the heart of a tongue, 0 at its edge, and negative outside.
float tongue_heat(vec2 point, vec3 tongue, float radius, float overhead)
{
    float belly = mix(min(0.85 * radius, 0.4 * tongue.z), 0.0, overhead);
    float up = point.y - tongue.y - belly;
    float along = clamp(up / (tongue.z - belly), 0.0, 2.0);
    // The outer tongues lean in towards the middle one.
    vec2 away = vec2(point.x - tongue.x * (1.0 - 0.3 * along), min(up, 0.0)) / (radius * (1.0 + 0.4 * overhead));
    return 1.0 - along * mix(0.5 + 0.3 * along, along, overhead) - dot(away, away) * (1.0 + 1.4 * along);
}

// 0 on a sheet of flame, and up to 1 between two. Sheets run with the flow.
float folds(vec2 point, float streaks, float overhead)
{
    float across = 20.0 * point.x + 1.1 * sin(7.0 * point.y + WAVE(1));
    float sheets = abs(sin(across + WAVE(0) + 0.5 * streaks));
    float rising = 0.5 + 0.5 * sin(13.0 * point.y + 21.0 * point.x + WAVE(3));
    float side_on = sheets * mix(0.45, 1.0, rising) * mix(0.45, 1.0, smoothstep(0.0, 0.5, point.y));
    if (overhead == 0.0)
        return side_on;
    float spokes = abs(sin(3.5 * atan(point.y, point.x + 1e-6) + 2.0 * sin(9.0 * length(point) + WAVE(1))));
    return mix(side_on, spokes * smoothstep(0.0, 0.25, length(point)), overhead);
}

void main()
{
    float overhead = OVERHEAD;
    float streaks;
    // Its texels stand upright however it leans, with a column of them on its axis.
    bool is_pixel_art = ffl_texels_to_card != vec4(0.0);
    vec2 texel = floor(ffl_points.xy + vec2(0.5, 0.0)) + vec2(0.0, 0.5);
    vec2 point = stir(is_pixel_art ? mat2(ffl_texels_to_card) * texel : ffl_points.xy, overhead, streaks);
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        if (i < int(TONGUE_COUNT)) {
            float heat = max(tongue_heat(point, ffl_tongues[i].xyz, TONGUE_RADIUS, overhead), 0.0);
            sum += heat * heat * heat * heat;
        }
    }
    float heat = min(sqrt(sqrt(sum)), 1.08) * (1.0 - 0.9 * overhead * min(length(point), 0.5));
    // Cool air folds in between the sheets of flame, and higher up it tears them apart.
    float torn = min(TURBULENCE, 1.0) * mix(0.3, 0.5, 1.0 - smoothstep(0.4, 1.0, heat));
    heat -= torn * folds(point, streaks, overhead);
    if (is_pixel_art)
        heat = heat > 0.02 ? min(floor(5.5 * heat), 5.0) / 5.5 + 0.05 : -1.0;

    vec3 hot = sqrt(ffl_middle.rgb * max(ffl_middle.r, max(ffl_middle.g, ffl_middle.b)));
    vec3 color = mix(ffl_rim.rgb, ffl_middle.rgb, smoothstep(0.05, 0.55, heat));
    color = mix(color, hot, smoothstep(0.45, 0.9, heat));
    color = mix(color, ffl_core.rgb, smoothstep(0.75, 1.1, heat)) * (1.1 + 1.4 * heat * heat);
    vec2 framed = ffl_points.zw;
    float cover = smoothstep(0.0, max(0.2, PIXEL_WIDTH / TONGUE_RADIUS), heat);
    cover *= 1.0 - smoothstep(0.9, 1.0, max(abs(framed.x), abs(framed.y)));
    cover = (is_pixel_art ? step(0.0, heat) : cover) * BODY;
    float glow = max(1.0 - dot(framed, framed), 0.0);
    glow *= 0.12 * GLOW * glow * glow * (1.0 - cover);
    finish(color, 0.95 * cover * OPACITY, mix(ffl_rim.rgb, ffl_middle.rgb, 0.6) * glow * OPACITY);
}
