// What a tongue's vertices tell its pixels.
centroid VARYING vec2 ffl_point; // nodes across and up from its root
flat VARYING vec4 ffl_shape;     // 1 over its radius and its height, or 0 for a spark; its bend; its texel
flat VARYING vec4 ffl_flow;      // where its pattern starts, and has got to at two speeds; its warmth
flat VARYING vec4 ffl_tint;      // and its opacity
flat VARYING vec3 ffl_grid_and_halo; // its root among its texels
flat VARYING uvec4 ffl_cool_colors;
flat VARYING uvec4 ffl_hot_colors;

// Of its radius: it is drawn within these, at five even steps from its root to its tip.
#define WIDTHS(row) ((row) == 0 ? 0.8 : (row) == 1 ? 1.0 : (row) == 2 ? 0.95 : (row) == 3 ? 0.8 : 0.55)

// Where it lies over in the wind it is wider along a row, or it would thin to a streak.
float widening(float lean, float along)
{
    return 1.0 + 0.8 * along * min(lean * lean, 1.0);
}
