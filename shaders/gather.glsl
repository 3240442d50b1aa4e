// The four texels that a filtered read at this pixel would mix, in textureGather's order.
vec4 gather(sampler2D image, vec2 pixel)
{
    ivec2 size = textureSize(image, 0);
#if __VERSION__ >= 400
    return textureGather(image, pixel / vec2(size));
#else
    ivec2 low = ivec2(pixel - 0.5);
    ivec2 high = min(low + 1, size - 1);
    return vec4(texelFetch(image, ivec2(low.x, high.y), 0).r, texelFetch(image, high, 0).r,
                texelFetch(image, ivec2(high.x, low.y), 0).r, texelFetch(image, low, 0).r);
#endif
}
