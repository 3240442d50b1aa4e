// Pixel art: every part of one mane is read at the centres of one grid of texels that faces the eye, so
// the strips and the volume make a single picture.
vec2 at_texel_centre(vec2 uv, vec3 on_grid)
{
    vec2 place = on_grid.xy / on_grid.z;
    vec2 texels_a_pixel = vec2(dFdx(place.x), dFdy(place.y));
    vec2 pixels = (0.5 - fract(place)) / texels_a_pixel;
    return uv + dFdx(uv) * pixels.x + dFdy(uv) * pixels.y;
}
