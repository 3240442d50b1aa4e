// Hashes, and waves that run on the clock. Define MINUTE first.
const float TAU = 6.28318530718;

uint scramble(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return bits ^ bits >> 16;
}

vec4 four_shares(uint bits)
{
    return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

// How far through its cycle a wave of about this rate is. Whole cycles a minute survive the clock's wrap.
float cycle_at(float hertz)
{
    return fract(MINUTE * max(round(60.0 * hertz), 1.0));
}
