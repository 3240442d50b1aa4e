// What a billow's vertices tell its pixels.
centroid VARYING vec2 ffl_point; // -1 to 1
VARYING vec4 ffl_depths;         // for steps_to_surface, with a step of its radius
flat VARYING vec4 ffl_firelight; // and its opacity
flat VARYING vec4 ffl_pattern;   // where its two noises start
flat VARYING vec4 ffl_daylight;  // and its age
