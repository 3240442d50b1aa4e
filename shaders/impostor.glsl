// The grid of pictures that src/view/impostors.h describes.
const float BEARINGS = 16.0, SLOPES = 16.0, LEVEL_ROW = 6.0, PICTURE_PIXELS = 32.0;
const float QUARTER_TURN = 1.5707963, STEEPEST_STEP = SLOPES - 1.0 - LEVEL_ROW;

// The column and row taken from nearest to this direction. Slopes are closest together near the level.
// Each fire has its own scatter, within a half of 0, so that no line shows across a field.
vec2 picture_for(vec3 ahead, float scatter)
{
    float bearing = ahead.xz == vec2(0.0) ? 0.0 : atan(ahead.x, ahead.z);
    float slope = asin(clamp(-ahead.y, -1.0, 1.0)) / QUARTER_TURN;
    return vec2(mod(round(bearing / QUARTER_TURN * BEARINGS + scatter), BEARINGS),
                clamp(round(sign(slope) * sqrt(abs(slope)) * STEEPEST_STEP + scatter) + LEVEL_ROW, 0.0, SLOPES - 1.0));
}

// The twin of ffl__picture_axes in src/view/impostors.c: across and up.
mat2x3 picture_axes(vec2 picture)
{
    float step = (picture.y - LEVEL_ROW) / STEEPEST_STEP;
    vec2 angles = QUARTER_TURN * vec2(picture.x / BEARINGS, step * abs(step));
    vec2 s = sin(angles), c = cos(angles);
    return mat2x3(c.x, 0.0, -s.x, s.x * s.y, c.y, c.x * s.y);
}

// The twin of ffl__picture_reach there. The size's w is the radius.
float picture_reach(vec3 axis, vec4 half_size)
{
    return min(dot(abs(axis), half_size.xyz), abs(axis.y) * half_size.y + length(axis.xz) * half_size.w);
}
