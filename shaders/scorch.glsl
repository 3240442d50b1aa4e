// What a scorched block's vertices tell its pixels.
VARYING vec3 ffl_in_block; // 0 to 1
VARYING vec3 ffl_sight;
VARYING vec4 ffl_depths;      // for steps_to_surface, with a step of ffl_sight
flat VARYING vec4 ffl_cell;   // and the axis that this face looks along
flat VARYING vec4 ffl_scorch; // how charred and how warm it is; a pixel's width, and the error of a depth, in nodes
flat VARYING vec2 ffl_creep;
