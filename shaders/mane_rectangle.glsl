// Keeps a mane to its own rectangle of the screen: beyond that, the stencil may hold another's silhouette.
// Both stages call this last. ES has no clip distances, so there the fragments are discarded.
#ifdef GL_ES
VARYING vec4 ffl_inside;
#endif

#ifdef VERTEX_STAGE
void keep_to_own_rectangle()
{
    vec4 inside = vec4(gl_Position.xy, -gl_Position.xy) + vec4(-mane.screen.xy, mane.screen.zw) * gl_Position.w;
#ifdef GL_ES
    ffl_inside = inside;
#else
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
#endif
}
#else
void keep_to_own_rectangle()
{
#ifdef GL_ES
    if (any(lessThan(ffl_inside, vec4(0.0))))
        discard;
#endif
}
#endif
