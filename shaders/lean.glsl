// Downwind, times the sine of a flame's tilt in air that moves past it. The twin of ffl__flame_axis in
// src/model/wind.c.
vec2 ffl_lean(vec2 air, float diameter)
{
    float speed = max(length(air), 1e-6);
    diameter = max(diameter, 0.01);
    float k = 0.666 * pow(speed * speed / (9.81 * diameter), 0.333) * pow(speed * diameter / 1.5e-5, 0.117);
    return air / speed * min(2.0 * k / (sqrt(1.0 + 4.0 * k * k) + 1.0), 0.9397);
}
