// What a puff among blocks hands to its fragments.
VARYING vec3 ffl_in_cells; // from the middle of the cell that its centre is in
VARYING vec4 ffl_depths;   // its clip z and w, and their change over the way in which it fades before a surface
flat VARYING uint ffl_open_cells;
