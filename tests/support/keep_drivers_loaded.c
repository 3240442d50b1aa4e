/* Linked into sanitised programs only. An OpenGL driver that is unloaded takes its globals with it, and
   LeakSanitizer would then report all that they point to. */
int dlclose(void *library)
{
    (void)library;
    return 0;
}
