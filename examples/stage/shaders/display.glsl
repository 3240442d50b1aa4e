// Rolls off towards 1 mostly as a whole, so that a bright orange stays orange. Then encodes as sRGB.
vec3 for_display(vec3 color)
{
    color = max(color, 0.0);
    float over = max(max(color.r, color.g), color.b) - 0.75;
    if (over > 0.0)
        color = mix(color * (0.75 + over / (4.0 * over + 1.0)) / (0.75 + over), min(color, 1.0), 0.4);
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}
