layout(binding = 0) uniform sampler2DArray tiles;

in Surface {
    vec3 position;
    vec2 uv;
    vec4 tint;
    flat uint tile, finish;
};

vec4 tile_texel()
{
    return texture(tiles, vec3(uv, tile));
}
