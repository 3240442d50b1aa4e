/* A host outside the checkout. It links the library from another file, library.c, or as a shared one. */
#include <fireflame.h>

#include <stdio.h>

static ffl_gl_function no_opengl(const char *name)
{
    (void)name;
    return NULL;
}

int main(void)
{
    static const uint8_t orange[4] = {240, 112, 24, 255};
    const ffl_material_desc art = {.image = {.pixels = orange, .width = 1, .height = 1}};
    ffl_world *world = NULL;
    ffl_renderer *renderer = NULL;
    ffl_fire_desc fire = {.position = {1, 2, 3}};
    if (ffl_world_create(NULL, &world) || ffl_material_create(world, &art, &fire.material) ||
        ffl_fire_place(world, &fire, NULL))
        return 1;
    const ffl_result drawing =
        ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = no_opengl}, &renderer);
    printf("%s %s", ffl_result_name(ffl_material_destroy(world, fire.material)), ffl_result_name(drawing));
    ffl_world_destroy(world);
    return 0;
}
