// For fragments that meet what the host has drawn. Include effects.glsl first.

// How many steps along the line of sight lie between a point and the host's surface there, which is negative
// where that is nearer. `depths` has the point's clip z and w, and their change in one step.
float steps_to_surface(vec4 depths)
{
    if (WINDOW_DEPTH.x == 0.0)
        return 1e6;
    vec2 pixel = clamp(gl_FragCoord.xy * PIXEL_SIZE, VIEWPORT.xy, VIEWPORT.xy + VIEWPORT.zw - 0.5);
    float behind = (texelFetch(SCENE_DEPTH, ivec2(pixel), 0).r - WINDOW_DEPTH.y) / WINDOW_DEPTH.x;
    // This is 0 for a surface that is infinitely far, and its sign is that of the depth's direction.
    float slope = max(abs(depths.z - behind * depths.w), 1e-12);
    return min((behind * depths.y - depths.x) / (REVERSED_DEPTH ? -slope : slope), 1e6);
}
